import { putsValueInCode, splitLine } from '../../skill/procedure/command-line.ts';
import { stepId } from '../../skill/procedure/steps.ts';
import { parseText } from '../../skill/procedure/values.ts';
import type { ShellStep } from '../../skill/procedure.ts';

const COMMAND = /`([^`\n]+)`/g;
const RUN = /\b(?:run|execute)\b|[运運执執]行|跑/i;
/** All that may stand around commands without changing whether or how they run. */
const LINKS =
  /\b(?:please|first|run|execute|and|then|next|finally)\b|[运運执執]行|然[后後]|最[后後]|[跑先再并並和请請]|[\s\d.,;:)*\-，。；：、]/gi;

/**
 * The steps of a text that is nothing but commands in backticks. Any other words might be a
 * condition or a further step, and a procedure that left them out would do the wrong thing.
 */
export function commandsIn(text: string): ShellStep[] {
  const isList = /^(?:[-*]|\d+[.)]) /.test(text);
  if (text.replace(COMMAND, '').replace(LINKS, '') !== '' || !(isList || RUN.test(text))) return [];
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
