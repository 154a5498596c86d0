import type { UndoReport } from '../../library/versions/api.ts';
import type { Section } from '../output.ts';
import { accent, paragraph } from './layout.ts';

export function view({ skill, restored, heldFor, unmerged }: UndoReport): Section[] {
  const name = accent(skill.name);
  if (heldFor.length > 0) {
    return [paragraph(`Version ${restored} of ${name} waits for review: ${heldFor.join('; ')}.`)];
  }
  return [
    paragraph(`${name} reads as in version ${restored} again, as version ${skill.version}.`),
    unmerged.flatMap((it) => paragraph(`${accent(it.name)} is a skill of its own again.`)),
  ];
}
