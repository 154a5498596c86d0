import type { ExportReport } from '../../library/sharing/api.ts';
import type { Section } from '../output.ts';
import { accent, faint, paragraph, paragraphs, section, table } from './layout.ts';
import { count, shortPath } from './words.ts';

export function view(report: ExportReport): Section[] {
  const { name, written, files, leftOut, redacted, needs, faults } = report;
  return [
    section(`Wrote ${name}, ${count(files.length, 'file')}`, paragraphs(written.map(shortPath))),
    section('Left out', table(leftOut.map(({ path, cause }) => [accent(path), cause]))),
    secretsSection(redacted),
    section('It uses these skills, so export them too', paragraphs(needs)),
    section('A strict host may turn it down', paragraphs(faults)),
  ];
}

function secretsSection(redacted: ExportReport['redacted']): Section {
  if (redacted.length === 0) return [];
  const advice = 'If those of a file are made up, export again with --keep FILE.';
  return section('Secrets were replaced', [
    ...table(redacted.map(({ path, line }) => [accent(path), line])),
    ...paragraph(advice, 1).map(faint),
  ]);
}
