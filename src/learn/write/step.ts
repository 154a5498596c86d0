import { SUBAGENT } from '../../episode/episode.ts';
import { commandText, lineOf } from '../../skill/command-text.ts';
import type { Parameter, Step } from '../../skill/procedure.ts';
import type { Line } from '../../skill/proposal.ts';
import { DOCUMENTATION } from '../routines/occasion.ts';
import type { MinedStep } from '../routines/procedure.ts';
import { unique } from '../tally.ts';
import { capitalised, code, type Voice } from './voice.ts';

/** A step up to its first flag or slot. */
export function shortForm(step: Step): string {
  if (step.kind !== 'shell') return step.kind === 'tool' ? step.tool : '';
  const end = step.words.findIndex(
    (it, i) => i > 0 && (typeof it !== 'string' || /^-\w|^--\w/.test(it)),
  );
  return commandText(end < 0 ? step.words : step.words.slice(0, end));
}

export function stepLine(mined: MinedStep, parameters: Parameter[], voice: Voice): Line {
  const { step, frequency, episodes } = mined;
  let text = stepText(step, voice);
  if (step.repeats) text = voice.say('forEach', { step: text });
  const notes = slotsOf(step).flatMap((name) => sourceOf(name, parameters, voice) ?? []);
  if (notes.length) text = voice.say('aside', { step: text, notes: voice.list(notes) });
  if (mined.area) text = voice.say('inArea', { step: text, area: areaText(mined.area, voice) });
  else if (step.optional)
    text = voice.say(frequency >= 0.5 ? 'often' : 'sometimes', { step: text });
  return { text: capitalised(text), episodes };
}

export function stepText(step: Step, voice: Voice): string {
  switch (step.kind) {
    case 'shell':
      return code(lineOf(step));
    case 'skill':
      return code(`/${step.name} ${step.args ?? ''}`.trim());
    case 'edit':
      return voice.say(step.path.endsWith('/') ? 'updateIn' : 'update', { path: code(step.path) });
    case 'tool': {
      if (step.tool.startsWith(SUBAGENT))
        return voice.say('delegate', { agent: code(step.tool.slice(SUBAGENT.length)) });
      const args = Object.entries(step.args).map(([name, value]) =>
        typeof value === 'object'
          ? `${name}: <${value.slot}>`
          : `${name}: ${JSON.stringify(value)}`,
      );
      return voice.say('call', { tool: code(`${step.tool}(${args.join(', ')})`) });
    }
  }
}

export function slotsOf(step: Step): string[] {
  const values =
    step.kind === 'shell' ? step.words : Object.values(step.kind === 'tool' ? step.args : {});
  return unique(values.flatMap((value) => (typeof value === 'object' ? value.slot : [])));
}

function sourceOf(name: string, parameters: Parameter[], voice: Voice): string | undefined {
  const binding = parameters.find((parameter) => parameter.name === name)?.bindings?.[0];
  const slot = code(`<${name}>`);
  if (binding?.from !== 'result') return binding && voice.say('fromRequest', { slot });
  return voice.say('fromStep', { slot, step: binding.step.replace('step-', '') });
}

export const areaText = (area: string, voice: Voice) =>
  area === DOCUMENTATION ? voice.say('documentation') : code(area);
