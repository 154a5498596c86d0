import type { Skill } from '../../skill/skill.ts';
import type { Section } from '../output.ts';
import { accent, paragraph } from './layout.ts';

/** The view that says what was done to a skill, and how it stands. */
export function receipt(done: string) {
  return ({ name, state }: Skill): Section[] => [
    paragraph(`${done}. ${accent(name)} is ${state}.`),
  ];
}

export const view = receipt('Saved');
