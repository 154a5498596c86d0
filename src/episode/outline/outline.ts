import { dateFormIn } from '../../text/date-forms.ts';
import { startOf } from '../../text/excerpt.ts';
import { visible } from '../../text/inert.ts';
import { type Language, languageOf } from '../../text/language.ts';
import { maskPrivate } from '../../text/private.ts';
import { type Block, blocksOf, type Form } from './blocks.ts';
import { hasEmoji, lengthOf, statusesIn } from './traits.ts';
import { replaceOtherWords } from './vocabulary.ts';

/** The shape of a document. Of its text it holds only the headings, redacted. */
export interface Outline {
  title?: string;
  sections: Section[];
  language: Language;
  /** In words. A Chinese character counts as one. */
  length: number;
  characters: number;
  /** Like `YYYY-MM-DD`. */
  dates?: string;
  statuses: string[];
  hasEmoji: boolean;
}

export interface Section {
  /** Without its number. `…` stands where it had a figure or a name. */
  heading: string;
  /** How the heading is set off, like `## {}` or `{}:`. */
  frame: string;
  form: Form;
  /** List items, table rows or lines of prose. */
  items: number;
  columns?: string[];
}

export const GAP = '…';

const LONGEST_DOCUMENT = 40_000;
const MOST_COLUMNS = 8;
const HEADING_LENGTH = 60;
const FIRM = /公司|集[团團]|[银銀]行|科技/;
const FIGURE = /[\w#@]*\d[\w./:%-]*|@[\w.-]+|https?:\S+|<\w+>/g;

/** Reads Markdown or plain text. Of a very long document, it reads the start. */
export function outlineOf(document: string): Outline {
  const text = visible(document.slice(0, LONGEST_DOCUMENT)).replaceAll('\u00a0', ' ');
  const { title, blocks } = blocksOf(text);
  const body = blocks.map(({ lines }) => lines.join('\n')).join('\n');
  const bare = (heading: string) => withoutFacts(heading, body);
  const dates = dateFormIn(text);
  return {
    ...(title && { title: bare(title) }),
    sections: blocks.map((block) => sectionOf(block, bare)),
    language: languageOf(text),
    length: lengthOf(text),
    characters: text.length,
    ...(dates && { dates }),
    statuses: statusesIn(body),
    hasEmoji: hasEmoji(text),
  };
}

function sectionOf(block: Block, bare: (heading: string) => string): Section {
  const { heading, frame, form, items, columns } = block;
  const section = { heading: bare(heading), frame, form, items };
  return columns ? { ...section, columns: columns.slice(0, MOST_COLUMNS).map(bare) } : section;
}

/** The body tells which words of a heading are names: by their capital, or in Chinese at all. */
function withoutFacts(heading: string, body: string): string {
  const isName = (word: string) => {
    if (/^[A-Z]/.test(word)) return new RegExp(`[a-z,] ${word.replace(/\W/g, '.')}\\b`).test(body);
    return /^[\u3400-\u9fff]{2}/.test(word) && (FIRM.test(word) || body.includes(word));
  };
  const redacted = maskPrivate(startOf(heading, HEADING_LENGTH)).replace(FIGURE, GAP);
  return replaceOtherWords(redacted, (word) => (isName(word) ? GAP : word));
}
