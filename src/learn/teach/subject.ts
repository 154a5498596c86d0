import type { Intent } from '../../skill/procedure.ts';
import { clauses } from '../../text/clauses.ts';
import { simplified } from '../../text/simplified.ts';
import { isChinese, terms, words } from '../../text/tokens.ts';
import { glossed } from '../write/glossary.ts';

/** What is to be done, and to what: "write" and "weekly report". */
interface Subject {
  verb: string;
  object: string;
}

const MOST_OBJECT_WORDS = 4;
const MOST_ORDER_WORDS = 10;
const MAKING = 'write|draft|make|prepare|create|generate|produce|写|撰写|生成|整理|起草|做';

export const CONDITION =
  /^(?:when(?:ever)?|if|after|before|once|every|except)\b|^(?:如果|每次|当)|(?:时候?|之?[后前])$/;
const AFTER_OBJECT =
  / (?:from|with|using|by|in|into|for|to|on|at|as|and|that|of|so|when|before|after)\b.*/;
const WANTING = "don't forget|remind me|i (?:want|need|would like)(?: you)?|i'd like(?: you)?";
export const LEADING = new RegExp(
  `^(?:(?:please|and|ok|okay|now|let's|(?:can|could|would) you|(?:${WANTING}) to) )+`,
);
export const DETERMINER = /\b(?:my|our|your|the|an?|this|these|all|me|us)\b|['’]s\b/g;
const ROUTINE_VERBS = new Set(
  words(`address archive back build bump check clean cut deploy draft export generate import
    investigate migrate prepare publish rebuild refresh regenerate release reset restart review
    rotate run send ship summarise summarize sync test translate triage update upgrade upload`),
);
const CHINESE_VERB =
  /撰写|起草|生成|整理|汇总|总结|发布|部署|更新|检查|备份|清理|同步|翻译|审查|运行|执行|发送|创建|导出|写/;

export const isMaking = (verb: string) => MAKING.split('|').includes(verb);

/** The ways to ask that follow from a task's own words. */
export function intentsOf(task: string): Intent[] {
  const { verb, object } = subjectOf(task);
  const isAskable = terms(verb).length > 0 && terms(object).length > 0;
  return isAskable ? [[isMaking(verb) ? MAKING : verb, object]] : [];
}

/** Whether a request orders work that comes round again, and says on what. "Fix it" does not. */
export function ordersRoutineWork(request: string): boolean {
  const { verb, object } = subjectOf(request);
  const isRoutine = ROUTINE_VERBS.has(verb) || CHINESE_VERB.test(verb);
  const isShort = words(glossed(request)).length <= MOST_ORDER_WORDS;
  return isRoutine && isShort && terms(object).length > 0;
}

export function subjectOf(task: string): Subject {
  const all = clauses(simplified(task).toLowerCase()).filter(({ negated }) => !negated);
  const asked = all.map(({ text }) => text).filter((text) => !CONDITION.test(text));
  const [first = task] = asked;
  if (isChinese(task)) return chineseSubject(asked.find((it) => CHINESE_VERB.test(it)) ?? first);

  const [verb = '', ...rest] = first.replace(LEADING, '').split(' ');
  const object = rest.join(' ').replace(AFTER_OBJECT, '').replace(DETERMINER, ' ');
  const kept = words(object).slice(0, MOST_OBJECT_WORDS);
  return { verb, object: kept.join(' ') };
}

/** In "根据本周的提交写周报" the object follows its verb, and in "把日志备份" it comes first. */
function chineseSubject(clause: string): Subject {
  const { 0: verb = '', index = 0 } = CHINESE_VERB.exec(clause) ?? {};
  const before = clause.slice(0, index);
  const after = clause
    .slice(index + verb.length)
    .replace(/^[成为好]?(?:一[下份个篇封])?|[并和到给].*/g, '');
  const object = (!/[把将]/.test(before) && after) || before;
  return { verb, object: object.replace(/.*[的把将]/, '').trim() };
}
