import type { MoveReport } from '../../library/moving/api.ts';
import type { Section } from '../output.ts';
import { accent, fields, paragraph, paragraphs, section } from './layout.ts';

export function view({ from, to, rows, stays }: MoveReport): Section[] {
  const filled = Object.entries(rows).filter(([, count]) => count > 0);
  const next = [
    `Set ${accent('WONTED_DATABASE_URL')} to that address for every server and worker.`,
    `For this machine's commands and hooks, run ${accent('wonted config database-url URL')}.`,
    `Restart what is running: until then it writes to ${from}.`,
    'That file was left in place, and `forget` will not reach it. Delete it once you are content.',
  ];
  return [
    paragraph(`Copied to ${to}, and every row was compared.`),
    fields(filled.map(([table, count]) => [table, String(count)])),
    section('Next', paragraphs(next)),
    section('Only on this machine', fields(stays.map(({ path, holds }) => [path, holds]))),
  ];
}
