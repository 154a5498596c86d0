import type { Setting } from '../../library/api.ts';
import type { Section } from '../output.ts';
import { accent, faint, paragraph } from './layout.ts';

export function view(settings: Setting | Setting[]): Section[] {
  return [settings].flat().map(entry);
}

function entry({ key, value, isDefault, variable, about }: Setting): Section {
  const text = [value].flat().join(', ') || 'none';
  const source = isDefault ? 'default' : variable;
  return [
    ...paragraph(`${accent(key)}  ${text} ${faint(source ? `(${source})` : '')}`),
    ...paragraph(faint(about), 1),
  ];
}
