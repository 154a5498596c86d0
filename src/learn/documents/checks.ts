import { GAP } from '../../episode/outline/outline.ts';
import type { Check } from '../../skill/procedure.ts';
import { code, voiceOf } from '../write/voice.ts';
import { type Keyed, keyOf } from './headings.ts';
import type { Shape, TemplateSection } from './template.ts';

/** A busy week makes a longer report, so only one far past the longest is wrong. */
const LENGTH_LEEWAY = 2;
const TEXT = 'output.lowerAscii()';

export function checksOf(shape: Shape, documents: Keyed[][], characters: number): Check[] {
  const { say, list } = voiceOf(shape.language);
  const required = shape.sections.filter((it) => !it.optional && !it.heading.includes(GAP));
  const headings = required.map(({ heading }) => heading);
  const most = Math.ceil((LENGTH_LEEWAY * characters) / 500) * 500;

  const checks: Check[] = required.map((section) => ({
    says: say('hasHeading', { heading: code(section.heading) }),
    holds: hasHeading(section),
  }));
  if (headings.length > 1 && documents.every((sections) => follows(sections, headings))) {
    const says = say('documentInOrder', { headings: list(headings.map(code)) });
    checks.push({ says, holds: inOrder(headings) });
  }
  checks.push({ says: say('atMost', { most }), holds: `size(output) <= ${most}` });
  if (shape.dates) checks.push({ says: say('datesAre', { form: shape.dates }) });
  return checks;
}

function hasHeading({ heading, frame }: TemplateSection): string {
  const isHeading = frame.startsWith('#') ? 'line.startsWith("#")' : '!line.startsWith("- ")';
  return `${TEXT}.split("\\n").exists(line, ${isHeading} && line.contains(${literal(heading)}))`;
}

/** A heading's words may also stand in the text, so its first and last places are compared. */
function inOrder(headings: string[]): string {
  const literals = headings.map(literal);
  return literals
    .slice(1)
    .map((next, at) => `${TEXT}.indexOf(${literals[at]}) < ${TEXT}.lastIndexOf(${next})`)
    .join(' && ');
}

function follows(sections: Keyed[], headings: string[]): boolean {
  const places = headings.map((heading) => sections.findIndex(({ key }) => key === keyOf(heading)));
  return places.every((place, at) => place > (places[at - 1] ?? -1));
}

const literal = (heading: string) =>
  JSON.stringify(heading.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase()));
