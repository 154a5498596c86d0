import { diffArrays } from 'diff';
import { formOf } from '../../episode/outline/blocks.ts';
import { hasEmoji, lengthOf } from '../../episode/outline/traits.ts';
import { dateFormIn } from '../../text/date-forms.ts';
import { anyOf } from '../../text/patterns.ts';
import { segmentsOf } from '../../text/segments.ts';
import { type Choice, WORD } from './trait.ts';

const SHORTER = 0.6;
const FEWEST_WORDS = 30;
const MOST_EDITS = 300;
/** A capital, a figure or a Chinese surname marks a fact, which is no choice of words. */
const PLAIN_WORD =
  /^(?:[a-z]{3,20}|(?![王李张張刘劉陈陳杨楊赵趙吴吳孙孫朱胡郭林罗羅郑鄭])[\u3400-\u9fff]{2,4})$/;
const FACT_OR_GRAMMAR = anyOf(
  /^(?:one|two|three|four|five|six|seven|eight|nine|ten|today|tomorrow|yesterday|last|next)$/,
  /^(?:the|this|that|and|are|was|were|has|have|had|his|her|they|she|done|blocked|open|closed)$/,
  /[一二三四五六七八九十今明昨]|[上下本][周週月]/,
);

/** The choices of style that show in how the person rewrote a text. */
export function changesBetween(before: string, after: string): Choice[] {
  const choices = wordsSwapped(before, after);
  const [had, has] = [featuresOf(before), featuresOf(after)];
  for (const key of ['bullets', 'emoji', 'headings'] as const) {
    // Where nothing took their place, lines were deleted for what they said.
    const isRecast = after !== '' && had[key] !== has[key];
    if (isRecast) choices.push({ key, value: has[key] ? 'yes' : 'no' });
  }
  if (had.length >= FEWEST_WORDS && has.length > 0 && has.length <= SHORTER * had.length) {
    choices.push({ key: 'length', value: 'short' });
  }
  if (had.dates && has.dates && had.dates !== has.dates) {
    choices.push({ key: 'dates', value: has.dates });
  }
  return choices;
}

function featuresOf(text: string) {
  const lines = text.split('\n');
  return {
    bullets: lines.some((line) => formOf(line) === 'bullets'),
    emoji: hasEmoji(text),
    headings: lines.some((line) => /^#+ /.test(line)),
    length: lengthOf(text),
    dates: dateFormIn(text),
  };
}

/** Each word that gave way to another between words that stayed, and is not used any more. */
function wordsSwapped(before: string, after: string): Choice[] {
  const parts = diffArrays(segmentsOf(before), segmentsOf(after), { maxEditLength: MOST_EDITS });
  return (parts ?? []).flatMap((part, at) => {
    const next = parts?.[at + 1];
    if (!part.removed || !next?.added) return [];
    const [word = '', value = ''] = [part, next].map((it) => joined(it.value));
    const isPlain = [word, value].every((it) => PLAIN_WORD.test(it) && !FACT_OR_GRAMMAR.test(it));
    return isPlain && !after.includes(word) ? { key: WORD + word, value } : [];
  });
}

const joined = (segments: string[]) => segments.join(/^[a-z]/i.test(segments[0] ?? '') ? ' ' : '');
