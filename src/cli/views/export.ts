import type { ExportReport } from '../../library/sharing/api.ts';
import type { Section } from '../output.ts';
import { accent, paragraph, section, table } from './layout.ts';
import { count, shortPath } from './words.ts';

export function view({ name, written, files, leftOut, redacted, faults }: ExportReport): Section[] {
  const listed = (texts: string[]) => texts.flatMap((text) => paragraph(text, 1));
  return [
    section(`Wrote ${name}, ${count(files.length, 'file')}`, listed(written.map(shortPath))),
    section('Left out', table(leftOut.map(({ path, cause }) => [accent(path), cause]))),
    section('A secret was replaced in', listed(redacted)),
    section('A strict host may turn it down', listed(faults)),
  ];
}
