import { namesRecipient } from '../../skill/procedure/recipients.ts';
import { slotsIn } from '../../skill/procedure/values.ts';
import type { Parameter, Procedure, Step, Text } from '../../skill/procedure.ts';

const SHORT_FLAGS_OF_FORGES: Record<string, string> = { '-r': 'reviewer', '-a': 'assignee' };
const FLAG_WITH_VALUE = /^(--[\w-]+=)(.*)/s;

/** The recipients that the word at this place stands for, like `reviewer`, if it does. */
export function recipientAt(words: readonly Text[], at: number): string | undefined {
  const [program, before, word = ''] = [words[0], words[at - 1], words[at]];
  const start = typeof word === 'string' ? word : (word.prefix ?? '');
  const flag = start.startsWith('-') ? FLAG_WITH_VALUE.exec(start)?.[1] : before;
  if (typeof flag !== 'string' || (flag === before && flag.includes('='))) return undefined;
  const short = program === 'gh' || program === 'glab' ? SHORT_FLAGS_OF_FORGES[flag] : undefined;
  const name = short ?? /^--([\w-]+)/.exec(flag)?.[1];
  return name && namesRecipient(name) ? name : undefined;
}

/** A mined procedure in which each recipient must come from this run's request or user. */
export function withoutLearnedRecipients(procedure: Procedure): Procedure {
  const recipients = new Set<string>();

  function openedWord(word: Text, at: number, words: readonly Text[]): Text {
    const name = recipientAt(words, at);
    if (!name || word === '@me') return word;
    const text =
      typeof word === 'string' ? { slot: name, prefix: FLAG_WITH_VALUE.exec(word)?.[1] } : word;
    for (const slot of slotsIn(text)) recipients.add(slot);
    return text;
  }

  function opened(step: Step): Step {
    if (step.kind === 'skill') return { ...step, steps: step.steps?.map(opened) };
    return step.kind === 'shell' ? { ...step, words: step.words.map(openedWord) } : step;
  }

  const steps = procedure.steps.map(opened);
  const parameters = new Map<string, Parameter>();
  for (const name of recipients) parameters.set(name, { name, type: 'string' });
  for (const parameter of procedure.parameters) {
    const isRecipient = recipients.has(parameter.name) || namesRecipient(parameter.name);
    // A choice turns a word of the request into a value that was seen before.
    const bindings = parameter.bindings?.filter(({ from }) => !isRecipient || from !== 'choice');
    parameters.set(parameter.name, { ...parameter, bindings });
  }
  return { ...procedure, steps, parameters: [...parameters.values()] };
}
