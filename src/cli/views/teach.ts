import type { TeachPreview, TeachResult } from '../../library/teach/api.ts';
import { withoutMarkers } from '../../skill/render.ts';
import type { Section } from '../output.ts';
import { accent, fields, paragraph, section } from './layout.ts';
import { hint } from './words.ts';

export function view(result: TeachResult): Section[] {
  return [...preview(result), ...receipt(result)];
}

export function preview(lesson: TeachPreview): Section[] {
  const { name, kind, project, text, times, replaces, overlaps, warnings } = lesson;
  const overlapping = overlaps.flatMap((it) =>
    paragraph(`${accent(it.name)}  ${it.description}`, 1),
  );
  return [
    [
      withoutMarkers(text)
        .replace(/\n{3,}/g, '\n\n')
        .trim(),
    ],
    fields([
      ['Kind', `${kind}, ${project ? `in ${project}` : 'in every project'}`],
      ['Offered', times.join('; ')],
      ['Replaces', replaces ? `the ${name} that you taught before` : undefined],
    ]),
    section('It overlaps with', overlapping),
    warnings.flatMap((warning) => paragraph(warning)),
  ];
}

export function receipt({ name, skill, reasons }: TeachResult): Section[] {
  if (!skill) return [['Nothing was stored.']];
  if (reasons.length === 0) return [paragraph(`Saved. ${accent(name)} is ${skill.state}.`)];
  return [
    [
      ...paragraph(`${accent(name)} waits for review: ${reasons.join('; ')}.`),
      ...hint(`To put it into use: wonted review --approve ${name}`),
    ],
  ];
}
