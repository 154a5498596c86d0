import { putsValueInCode, splitLine } from '../../skill/procedure/command-line.ts';
import { stepId } from '../../skill/procedure/steps.ts';
import { parseText } from '../../skill/procedure/values.ts';
import type { ShellStep } from '../../skill/procedure.ts';
import { anyOf } from '../../text/patterns.ts';

const COMMAND = /`([^`\n]+)`/g;
const RUN = /\b(?:run|execute)\b|[运運执執]行|跑/i;
const LINKING_WORD = /\b(?:please|first|and|then|next|finally)\b|[然最][后後]|[先再并並和请請]/;
const LIST_MARK = /[\s\d.,;:)*\-，。；：、]/;
/** All that may stand around commands without changing whether or how they run. */
const FILLER = new RegExp(anyOf(RUN, LINKING_WORD, LIST_MARK), 'gi');

/**
 * The steps of a text that is nothing but commands in backticks. Any other words might be a
 * condition or a further step, and a procedure that left them out would do the wrong thing.
 */
export function commandsIn(text: string): ShellStep[] {
  const isList = /^(?:[-*]|\d+[.)]) /.test(text);
  const saysMore = text.replace(COMMAND, '').replace(FILLER, '') !== '';
  if (saysMore || !(isList || RUN.test(text))) return [];
  try {
    return [...text.matchAll(COMMAND)].map(([, line = ''], index) => ({
      id: stepId(index),
      kind: 'shell',
      words: wordsOf(line),
    }));
  } catch {
    // The runner could not run it, so it is left to the agent as it was written.
    return [];
  }
}

/** `<version>` is how people write a value that varies. */
function wordsOf(line: string) {
  const words = splitLine(line.replace(/<([a-z][\w-]*)>/gi, '{{$1}}'));
  if (/^\w+=|^(?:cd|source|export|\.)$/.test(words[0] ?? '') || /[*?]|(?:^| )~/.test(line)) {
    throw new Error('It needs a shell.');
  }
  const texts = words.map(parseText);
  if (putsValueInCode(texts)) throw new Error('A value would become code.');
  return texts;
}
