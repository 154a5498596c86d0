import { isCancel, text } from '@clack/prompts';

const output = process.stderr;

/** Asks for a lesson piece by piece, and puts the answers together as one might have typed them. */
export async function askForLesson(): Promise<string> {
  const task = await ask('What should it do?', 'Write my weekly report', true);
  const phrase = await ask('Which words should call it up?', 'ship it (or leave this empty)');
  const time = await ask('When should it be offered?', 'every Friday at 4pm (or leave this empty)');
  const style = await ask('In what style?', 'three bullets a section (or leave this empty)');

  const steps: string[] = [];
  for (let number = 1; ; number++) {
    const step = await ask(`Step ${number}`, 'words, or a `command` in backticks; empty to finish');
    if (!step) break;
    steps.push(`${number}. ${step}`);
  }
  const cue = phrase && `When I say "${phrase.replace(/^["“]|["”]$/g, '')}"`;
  return [[cue, time, task, style].filter(Boolean).join(', '), ...steps].join('\n');
}

async function ask(message: string, placeholder: string, isNeeded = false): Promise<string> {
  const validate = (answer = '') => (isNeeded && !answer.trim() ? 'This is needed.' : undefined);
  const answer = await text({ message, placeholder, validate, output });
  if (isCancel(answer)) throw new Error('Cancelled. Nothing was stored.');
  return answer.trim();
}
