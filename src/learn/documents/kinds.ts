import { isInVocabulary } from '../../episode/outline/vocabulary.ts';
import { clauses } from '../../text/clauses.ts';
import type { Language } from '../../text/language.ts';
import { anyOf } from '../../text/patterns.ts';
import { simplified } from '../../text/simplified.ts';
import { terms } from '../../text/tokens.ts';
import { typedPart } from '../actions/requests.ts';

/** A kind of document that people write again and again, by its name in each language. */
export interface DocumentKind extends Record<Language, string> {
  /** The ways to name it, as in an intent. */
  words: string;
}

/** The verbs that ask for a document, as one part of an intent. */
export const WRITE = 'write|draft|prepare|generate|create|compile|need|写|整理|生成|起草|做';

const WRITES = new RegExp(WRITE);
const WEEKLY = 'weekly update|weekly summary|weekly status|weekly recap|weekly progress|周总结';
const KINDS = [
  kind('weekly report', '周报', '週報', WEEKLY),
  kind('daily report', '日报', '日報', 'daily update|daily summary|daily status'),
  kind('monthly report', '月报', '月報', 'monthly update|monthly summary|月度总结|月度报告'),
  kind('quarterly report', '季报', '季報', 'quarterly update|quarterly review|季度总结|季度报告'),
  kind('status report', '进展汇报', '進度報告', 'status update|progress report|工作汇报|进度报告'),
  kind('meeting minutes', '会议纪要', '會議紀錄', 'meeting notes|meeting summary|纪要|会议记录'),
  kind('standup update', '站会汇报', '站會報告', 'standup|站会'),
  kind('release notes', '发布说明', '發布說明', 'release announcement|发版说明'),
  kind('incident report', '故障报告', '事故報告', 'postmortem|post-mortem|事故报告|故障复盘'),
  kind('retrospective', '复盘', '回顧', 'retro notes'),
  kind('newsletter', '简报', '電子報', '电子报'),
  kind('meeting agenda', '会议议程', '會議議程', 'agenda|议程'),
  kind('memo', '备忘录', '備忘錄', 'memorandum'),
];
const PATTERNS = KINDS.map(({ words }) => new RegExp(words.replace(/[a-z][^|]*/g, '\\b$&s?\\b')));
const MINUTES = /\b(?:the|up|write|take|draft|into) minutes\b|^minutes\b/g;
/** Any other is known by the word before, like "sales report". */
const OTHER = /\b([a-z]+) (report|digest|briefing)s?\b|([\u3400-\u9fff]{2})(报告|汇报)/;
/** Spares most requests the patterns above. */
const MAY_NAME = new RegExp(
  anyOf(
    /report|update|summ|weekly|daily|review|minutes|notes|stand|announce|mortem|retro|newsl/,
    /agenda|memo|digest|briefing|[报報结結纪紀录錄会會盘盤程明]/,
  ),
  'i',
);
const READ = 'read|review|summari[sz]e|translate|check|explain|analy[sz]e|send|find|fix';
/** These ask about a document that exists, unless they turn it into another. */
const READS = anyOf(
  new RegExp(
    `^(?:please |can you )?(?:${READ}|what|why|how)\\b(?!.*\\b(?:into|as|write|draft)\\b)`,
  ),
  /^(?:请|帮我)?(?:看|读|翻译|检查|分析)(?!.*[成写])/,
);

function kind(en: string, simple: string, traditional: string, others: string): DocumentKind {
  return { en, 'zh-Hans': simple, 'zh-Hant': traditional, words: `${en}|${simple}|${others}` };
}

/** The kind of document that a request asks for, with the clause that does. */
export function kindAskedIn(request: string): { kind: DocumentKind; clause: string } | undefined {
  const typed = typedPart(request);
  if (!MAY_NAME.test(typed)) return undefined;
  // The facts often follow a colon, and the clause is kept as trigger text.
  for (const { text, negated } of clauses(typed.replaceAll('：', '：\n'))) {
    const isAsking = !negated && !READS.test(plainly(text));
    const kind = isAsking && (kindNamedIn(text) ?? otherKindIn(plainly(text)));
    if (kind) return { kind, clause: text };
  }
  return undefined;
}

export function kindNamedIn(text: string): DocumentKind | undefined {
  const plain = plainly(text).replace(MINUTES, 'meeting minutes');
  return KINDS[PATTERNS.findIndex((pattern) => pattern.test(plain))];
}

/** "The bug report" is more often read than written, so this takes a verb of writing. */
function otherKindIn(clause: string): DocumentKind | undefined {
  const [name = '', english, , chinese] = OTHER.exec(clause) ?? [];
  const subject = english ?? chinese ?? '';
  // A word from outside the vocabulary may be a client's name.
  const isPlain = terms(subject).length > 0 && isInVocabulary(subject);
  if (!isPlain || !WRITES.test(clause)) return undefined;
  const words = name.replace(/s$/, '');
  return { en: words, 'zh-Hans': words, 'zh-Hant': words, words };
}

const plainly = (text: string) => simplified(text).toLowerCase();
