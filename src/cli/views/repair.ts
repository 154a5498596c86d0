import type { RepairReport } from '../../library/repair/api.ts';
import type { Section } from '../output.ts';
import { accent, paragraph, section } from './layout.ts';

export function view({ setAside, incomplete, lostSkills }: RepairReport): Section[] {
  if (!setAside) return [paragraph('The database was left as it is. The index was built anew.')];
  const losses =
    incomplete.length > 0 ? `Rows may be lost of: ${incomplete.join(', ')}.` : 'No row was lost.';
  const next = [
    `Run ${accent('wonted learn')}, which learns again from the history that your agents still hold.`,
    incomplete.some((table) => table.startsWith('forgotten')) &&
      `That may bring back what you had it forget. If so, run ${accent('wonted forget')} again.`,
    lostSkills.length > 0 &&
      `Take back each skill that it does not learn with ${accent('wonted add FOLDER')}.`,
    `Once you are content, delete ${setAside}. It holds the old files, which forget does not reach.`,
  ];
  return [
    paragraph(`The database was made anew from all that could be read. ${losses}`),
    section(
      'Skills of which only the folder is left',
      lostSkills.map((folder) => `  ${folder}`),
    ),
    section(
      'Next',
      next.flatMap((step) => (step ? paragraph(step, 1) : [])),
    ),
  ];
}
