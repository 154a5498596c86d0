import type { Setting } from '../../library/api.ts';
import type { Section } from '../output.ts';
import { accent, faint, paragraph } from './layout.ts';

export function view(settings: Setting | Setting[]): Section[] {
  return [settings].flat().map(entry);
}

function entry({ key, value, isDefault, about }: Setting): Section {
  const text = [value].flat().join(', ') || 'none';
  return [
    ...paragraph(`${accent(key)}  ${text} ${faint(isDefault ? '(default)' : '')}`),
    ...paragraph(faint(about), 1),
  ];
}
