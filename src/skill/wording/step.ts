import { SUBAGENT } from '../../episode/episode.ts';
import { lineOf, slashLine } from '../command-text.ts';
import { slotsOf } from '../procedure/steps.ts';
import { joinText, mapTexts } from '../procedure/values.ts';
import type { Parameter, Step, Text, Value } from '../procedure.ts';
import { code, type Voice } from './voice.ts';

export const slotText = (name: string) => code(`<${name}>`);
export const withSlots = (text: Text) => joinText(text, (slot) => `<${slot}>`);

/** The step with what there is to know of it in brackets, `more` included. */
export function annotatedText(
  step: Step,
  parameters: Parameter[],
  voice: Voice,
  more: string[] = [],
): string {
  const plain = stepText(step, voice);
  const text = step.repeats ? voice.say('forEach', { step: plain }) : plain;
  const sources = slotsOf(step).flatMap((name) => bindingText(name, parameters, voice) ?? []);
  const notes = voice.list([...sources, ...more]);
  return notes ? voice.say('aside', { step: text, notes }) : text;
}

/** One line. For a step that holds a text or other steps, it is the line that leads to them. */
export function stepText(step: Step, voice: Voice): string {
  switch (step.kind) {
    case 'shell':
      return code(lineOf(step));
    case 'slash':
      return code(slashLine(step));
    case 'edit':
      return voice.say(step.path.endsWith('/') ? 'updateIn' : 'update', { path: code(step.path) });
    case 'tool':
      if (step.tool.startsWith(SUBAGENT)) {
        return voice.say('delegate', { agent: code(step.tool.slice(SUBAGENT.length)) });
      }
      return voice.say('call', { tool: code(`${step.tool}(${argumentsText(step.args)})`) });
    case 'skill': {
      const text = voice.say('follow', { skill: code(step.name) });
      const args = argumentsText(step.args);
      return args ? voice.say('aside', { step: text, notes: code(args) }) : text;
    }
    case 'model':
      return voice.say('think');
    case 'output':
      return voice.say('emit');
    case 'decision':
      return voice.say('when', { condition: code(step.condition) });
    case 'loop':
      return voice.say('each', { item: slotText(step.item), list: code(step.list) });
  }
}

export function valueText(value: Value): string {
  const isOneSlot = typeof value === 'object' && 'slot' in value && !value.prefix && !value.rest;
  return isOneSlot ? withSlots(value) : JSON.stringify(mapTexts(value, withSlots));
}

export function argumentsText(args: Record<string, Value>): string {
  const named = Object.entries(args).map(([name, value]) => `${name}: ${valueText(value)}`);
  return named.join(', ');
}

function bindingText(name: string, parameters: Parameter[], voice: Voice): string | undefined {
  const binding = parameters.find((parameter) => parameter.name === name)?.bindings?.[0];
  const slot = slotText(name);
  if (binding?.from !== 'result') return binding && voice.say('fromRequest', { slot });
  return voice.say('fromStep', { slot, step: binding.step.replace('step-', '') });
}
