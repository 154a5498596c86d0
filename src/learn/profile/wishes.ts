import { simplified } from '../../text/simplified.ts';
import { type Choice, WORD } from './trait.ts';

// A clause counts only if the wish is all that it says. "Shorter" is about the answer, and "make
// the timeout shorter" is not.

const NO =
  "(?:no(?: more)?|without|drop|lose|remove|stop using|(?:never|don'?t|do not) use)(?: the| any)?";
const NOT = '(?:别|不要|不用|不准|去掉|少用)再?(?:使?用|加|带|写)?';
const BULLETS = 'bullets?(?: points?| lists?)?';
const POINTS = '(?:列表|要点|项目符号|分点|分条|列点)';
const WORDY = '(?:less|too) (?:verbose|wordy)';
const MORE = '(?:更|再)?';
const BIT = '(?:一?点|一?些)';

const WISHES: [key: string, value: string, english: string, chinese: string][] = [
  [
    'length',
    'short',
    `(?:short|brief)(?:er)?|(?:more )?concise|too long|${WORDY}|shorten (?:it|this)`,
    `太(?:长|啰嗦)了?|${MORE}(?:短|简短|简洁|精简)(?:${BIT}|一下)|简短|简洁`,
  ],
  [
    'length',
    'detailed',
    'longer|more detail(?:s|ed)?|too (?:short|brief|terse)',
    `太(?:短|简略)了?|${MORE}(?:长|详细)${BIT}`,
  ],
  [
    'bullets',
    'no',
    `${NO} ${BULLETS}|(?:in |as )?(?:prose|paragraphs)`,
    `${NOT}${POINTS}|写成段落`,
  ],
  ['bullets', 'yes', `(?:use |in |as )?${BULLETS}`, `(?:用|改成)${POINTS}|分[点条](?:写|列出)`],
  ['emoji', 'no', `${NO} emojis?|too many emojis?`, `${NOT} ?(?:emoji|表情(?:符号)?)`],
  ['emoji', 'yes', '(?:use|add|more)(?: some)? emojis?', '(?:多用|加点?) ?(?:emoji|表情(?:符号)?)'],
  ['headings', 'no', `${NO} headings`, `${NOT}小?标题`],
  ['headings', 'yes', '(?:use|add|with) headings', '(?:加上?|用)小标题'],
  [
    'tone',
    'formal',
    'more (?:formal|professional)|less casual|too (?:casual|informal)',
    `${MORE}正式${BIT}|太(?:随意|口语化?)了?`,
  ],
  [
    'tone',
    'casual',
    'more (?:casual|informal)|less (?:formal|stiff)|too (?:formal|stiff)|friendlier',
    `${MORE}(?:口语化?|随意|轻松)${BIT}|太(?:正式|生硬)了?`,
  ],
  ['language', 'Chinese', '(?:reply|answer|respond) in chinese', '用中文(?:回答|回复)|说中文'],
  ['language', 'English', '(?:reply|answer|respond) in english', '用英文(?:回答|回复)|说英文'],
];
const PATTERNS = WISHES.map(([key, value, english, chinese]) => ({
  choice: { key, value },
  pattern: new RegExp(`^(?:${english}|${chinese})$`),
}));

const LONGEST_MESSAGE = 200;
const BOUNDARY = /[,.;!\n，。；！、]| and | but /;
const LEAD_EN = [
  'please|ok|just|always|from now on|going forward|be|way|much|a (?:bit|little)|still',
  "(?:that|this|it)(?:'s| is)|(?:make|keep) (?:it|this|them|your (?:answers|replies))",
].join('|');
const LEAD_ZH = '请|以后|今后|都|一律|麻烦|还是|写得|语气|回答|回复';
const LEAD = new RegExp(`^(?:(?:${LEAD_EN})\\b ?|${LEAD_ZH})+`);
const TAIL = / ?(?:please|pls|from now on|next time|again|吧|啊)$/;
const QUOTED = `["'“「]([\\p{L} -]{1,30})["'”」]`;
const SAY_INSTEAD = new RegExp(`\\b(?:say|write) ${QUOTED},? (?:not|instead of) ${QUOTED}`, 'iu');
const SAY_INSTEAD_ZH = new RegExp(`(?:别|不要)[说写]${QUOTED}[，,] ?要?[说写]${QUOTED}`, 'u');

/** The choices of style that a short message of the person asks for. */
export function wishesIn(message: string): Choice[] {
  if (message.length > LONGEST_MESSAGE) return [];
  const text = simplified(message).replaceAll('’', "'");
  const styles = text
    .toLowerCase()
    .split(BOUNDARY)
    .map((clause) => clause.trim().replace(LEAD, '').replace(TAIL, ''))
    .flatMap((clause) => PATTERNS.find(({ pattern }) => pattern.test(clause))?.choice ?? []);
  return [...styles, ...wordWishesIn(text)];
}

function wordWishesIn(text: string): Choice[] {
  if (!/["'“「]/.test(text)) return [];
  const [word, value] =
    SAY_INSTEAD.exec(text)?.slice(1).reverse() ?? SAY_INSTEAD_ZH.exec(text)?.slice(1) ?? [];
  return word && value && word === word.toLowerCase() ? [{ key: WORD + word, value }] : [];
}
