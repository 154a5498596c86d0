import type { Trait } from '../profile/trait.ts';
import type { Template, TemplateSection } from './template.ts';

/** What the documents themselves show. They outrank a style that was only learned elsewhere. */
const SHOWN = new Set(['bullets', 'dates', 'emoji', 'headings', 'length']);

/** The template as the person's stated style changes it, and the traits that add to it. */
export function withStyle(template: Template, style: Trait[]) {
  const stated = (key: string) =>
    style.find((it) => it.key === key && it.origin === 'stated')?.value;
  const changed: Template = {
    ...template,
    dates: stated('dates') ?? template.dates,
    hasEmoji: template.hasEmoji && stated('emoji') !== 'no',
    sections: stated('bullets') === 'no' ? template.sections.map(inProse) : template.sections,
  };
  const adds = ({ key }: Trait) => !SHOWN.has(key) || (key === 'length' && stated(key));
  return { template: changed, further: style.filter(adds) };
}

function inProse(section: TemplateSection): TemplateSection {
  return section.form === 'bullets' ? { ...section, form: 'prose' } : section;
}
