import type { PlannedStep } from '../library/api/run.ts';
import { quoted, slashLine } from '../skill/command-text.ts';
import { asText } from '../skill/procedure/values.ts';
import type { Step, Text } from '../skill/procedure.ts';
import { spelledOut } from '../text/inert.ts';
import { wordsOf } from './command.ts';
import { type Frame, UNKNOWN_VALUE } from './frame.ts';

/** A step as the user is shown it. A value that is not known yet stands as `<name>`. */
export function describe(step: Step, frame: Frame): PlannedStep {
  return {
    skill: frame.skill.name,
    id: frame.idOf(step),
    text: spelledOut(textOf(step, frame)),
  };
}

function textOf(step: Step, frame: Frame): string {
  switch (step.kind) {
    case 'shell': {
      const words = wordsOf(step, frame);
      const line = words.map((word) => (UNKNOWN_VALUE.test(word) ? word : quoted(word))).join(' ');
      return step.folder ? `cd ${quoted(step.folder)} && ${line}` : line;
    }
    case 'tool':
      return `${step.tool} ${JSON.stringify(frame.preview({ map: step.args }))}`;
    case 'skill':
      return `run ${step.name}`;
    case 'model':
      return `ask the model: ${firstLine(step.prompt, frame)}`;
    case 'output':
      return `output: ${firstLine(step.text, frame)}`;
    case 'decision':
      return `if ${step.condition}`;
    case 'loop':
      return `for each ${step.item} in ${step.list}`;
    case 'edit':
      return `update ${step.path}`;
    case 'slash':
      return slashLine(step);
  }
}

function firstLine(text: Text, frame: Frame): string {
  const [first = '', ...more] = asText(frame.preview(text)).trim().split('\n', 2);
  return more.length > 0 ? `${first} …` : first;
}
