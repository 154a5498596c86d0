import type { Skill } from '../../skill/skill.ts';
import type { Section } from '../output.ts';
import { accent, paragraph } from './layout.ts';

/** The receipt for a decision or a verdict. */
export function view({ name, state }: Skill): Section[] {
  return [paragraph(`Saved. ${accent(name)} is ${state}.`)];
}
