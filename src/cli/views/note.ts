import type { NoteReceipt } from '../../library/reports.ts';
import type { Section } from '../output.ts';
import { accent, paragraph } from './layout.ts';

export function view({ name, project, notedIn }: NoteReceipt): Section[] {
  const place = project ?? notedIn;
  const where = place === undefined ? 'in every project' : `only in ${place}`;
  const hint = notedIn === undefined ? '' : ' For every project, add --everywhere.';
  return [paragraph(`Saved. The note shows with ${accent(name)} ${where}.${hint}`)];
}
