import { namesRecipient } from '../../skill/procedure/recipients.ts';
import { passedOn } from '../../skill/procedure/steps.ts';
import { slotsIn, sourceOf } from '../../skill/procedure/values.ts';
import type { Parameter, Procedure, Step, Text } from '../../skill/procedure.ts';

const SHORT_FLAGS_OF_FORGES = new Map([
  ['-r', 'reviewer'],
  ['-a', 'assignee'],
]);
const FORGE = /^(gh|glab)$/;
const MAILER = /^(mailx?|sendmail|mutt|msmtp)$/;
const OPTION_WITH_VALUE = /^--[\w-]+=/;

const programOf = ([first = '']: readonly Text[]) => sourceOf(first);

/** Whether Wonted knows which arguments of this command say whom it reaches. */
export function hasKnownRecipients(words: readonly Text[]): boolean {
  const program = programOf(words);
  return program === 'git' || FORGE.test(program) || MAILER.test(program);
}

/** The recipients that the word at this place stands for, like `reviewer`, if it does. */
export function recipientAt(words: readonly Text[], at: number): string | undefined {
  if (at > 0 && isMailedTo(words, at)) return 'to';
  const option = optionOf(words[at] ?? '', words[at - 1]) ?? '';
  const isForge = FORGE.test(programOf(words));
  const name = (isForge && SHORT_FLAGS_OF_FORGES.get(option)) || /^--([\w-]+)/.exec(option)?.[1];
  return name && namesRecipient(name) ? name : undefined;
}

/** A mailer's recipients are all of its words that are no option, subject or attachment. */
function isMailedTo(words: readonly Text[], at: number): boolean {
  const wordAt = (place: number) => sourceOf(words[place] ?? '');
  return (
    MAILER.test(programOf(words)) && !wordAt(at).startsWith('-') && !/^-[saA]$/.test(wordAt(at - 1))
  );
}

/** The option that a word gives a value to: its own start, or the word before it. */
function optionOf(word: Text, before?: Text): string | undefined {
  const start = typeof word === 'string' ? word : (word.prefix ?? '');
  if (start.startsWith('-')) return OPTION_WITH_VALUE.exec(start)?.[0];
  return typeof before === 'string' && !before.includes('=') ? before : undefined;
}

/** A mined procedure in which each recipient must come from this run's request or user. */
export function withoutLearnedRecipients(procedure: Procedure): Procedure {
  const recipients = new Set<string>();

  function wordWithParameter(word: Text, at: number, words: readonly Text[]): Text {
    const name = recipientAt(words, at);
    if (!name || word === '@me') return word;
    const text =
      typeof word === 'string' ? { slot: name, prefix: OPTION_WITH_VALUE.exec(word)?.[0] } : word;
    for (const slot of slotsIn(text)) recipients.add(slot);
    return text;
  }

  function stepWithParameters(step: Step): Step {
    if (step.kind === 'shell') return { ...step, words: step.words.map(wordWithParameter) };
    if (step.kind !== 'skill' || !step.steps) return step;
    // The skill that it uses has the same steps, and so needs the same recipients.
    const steps = step.steps.map(stepWithParameters);
    return { ...step, steps, args: passedOn(steps) };
  }

  const steps = procedure.steps.map(stepWithParameters);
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
