import { simplified } from './simplified.ts';

export interface Clause {
  text: string;
  /** It says what not to do. A report that something is not so is no refusal. */
  negated: boolean;
}

/** A full stop inside `CHANGELOG.md` or `1.5` ends nothing. */
const BOUNDARY =
  /[\n;!?，。；！？]|[.,:](?=\s|$)|\s[-–—]+\s|—|[()（）]|\b(?:but|then|however)\b|但是|不[过過]|然[后後]/i;

const DO_NOT = "(?:don'?t|do not)";
/** "I don't know" and "they don't pass" report; "I don't want" and "you don't need" refuse. */
const ORDER = '(?<=^|\\b(?:and|so|or|please|pls|just|also|now|yet|ok|okay|do) )';
const REMINDER = '(?! (?:forget|hesitate|know|understand|see|think|worry|mind)\\b)';
const REFUSAL = new RegExp(
  [
    `${ORDER}(?:${DO_NOT}|never|avoid|skip)\\b${REMINDER}`,
    `\\b${DO_NOT} (?:want|need to|have to|bother)\\b`,
    "\\b(?:you|we) (?:shouldn'?t|should not|should never|mustn'?t|must not|must never)\\b",
    "\\b(?:no need|let'?s not|not to|without|instead of|rather than|hold off|refrain from)\\b",
    '\\bleave\\b.{1,60}?\\b(?:alone|untouched|unchanged|as is|as it is|for later)\\b',
    '^(?:no|not) .+\\b(?:yet|for now|this time|needed|please)$',
  ].join('|'),
);
const CHINESE_REFUSAL = new RegExp(
  [
    '(?:不要(?<!要不要)|不用(?<!用不用)|不需要(?<!需不需要)|不必|无需|不准(?!确)|不许|禁止|请勿|先不|暂不|暂时不|跳过)(?!忘)',
    '(?<![特分区识类级性个告差鉴辨判派离道])别(?![的人处名忘])',
  ].join('|'),
);
/** Most clauses hold none of these, which spares a fresh process from compiling `REFUSAL`. */
const MAY_REFUSE =
  /\b(?:don|not?\b|never|avoid|skip|shouldn|mustn|without|instead|rather|hold|refrain|leave)/;
/** Where a wish starts again with no comma. "Don't commit and push" refuses both. */
const RESUMES = /(?<!n['’]?t |not )(?=\bjust\b)|(?<![要用别別])(?=直接|只要|只需)/i;
/** These refuse one thing only: "skip the tests and commit". */
const NARROW = /^(?:skip|leave|without|hold off)/i;

/** Splits a request into clauses. A refusal reaches from its first word to its clause's end. */
export function clauses(text: string): Clause[] {
  return text
    .split(BOUNDARY)
    .flatMap((sentence) => sentence.split(RESUMES))
    .flatMap((part) => splitAtRefusal(part.trim()))
    .map((clause) => ({ ...clause, text: clause.text.trim() }))
    .filter((clause) => clause.text !== '');
}

function splitAtRefusal(text: string): Clause[] {
  const start = refusalIn(text);
  if (start < 0) return [{ text, negated: false }];
  const refusal = text.slice(start);
  const and = NARROW.test(refusal) ? refusal.indexOf(' and ') : -1;
  const end = and < 0 ? refusal.length : and;
  const rest = refusal.slice(end);
  return [
    { text: text.slice(0, start), negated: false },
    { text: refusal.slice(0, end), negated: true },
    { text: rest, negated: refusalIn(rest) >= 0 },
  ];
}

function refusalIn(text: string): number {
  const plain = simplified(text)
    .replaceAll('’', "'")
    .replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
  const english = MAY_REFUSE.test(plain) ? plain.search(REFUSAL) : -1;
  return english < 0 ? plain.search(CHINESE_REFUSAL) : english;
}
