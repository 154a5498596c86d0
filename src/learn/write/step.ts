import { slotsOf } from '../../skill/procedure/steps.ts';
import type { BasicStep, Parameter } from '../../skill/procedure.ts';
import type { Line } from '../../skill/proposal.ts';
import { annotatedText } from '../../skill/wording/step.ts';
import { unique } from '../../text/tally.ts';
import { DOCUMENTATION } from '../routines/areas.ts';
import type { MinedStep } from '../routines/procedure.ts';
import { capitalised, code, type Voice } from './voice.ts';

export function stepLine(mined: MinedStep, parameters: Parameter[], voice: Voice): Line {
  const { step, frequency, episodes, area } = mined;
  const plain = annotatedText(step, parameters, voice);
  const when = frequency >= 0.5 ? 'often' : 'sometimes';
  let text = step.optional ? voice.say(when, { step: plain }) : plain;
  if (area) text = voice.say('inArea', { step: plain, area: areaText(area, voice) });
  return { text: capitalised(text), episodes };
}

/** A parameter for each slot, of which nothing more is known. */
export function openParameters(steps: BasicStep[]): Parameter[] {
  return unique(steps.flatMap(slotsOf)).map((name) => ({ name, type: 'string' }));
}

export const areaText = (area: string, voice: Voice) =>
  area === DOCUMENTATION ? voice.say('documentation') : code(area);
