import { GAP } from '../../episode/outline/outline.ts';
import type { Check } from '../../skill/procedure.ts';
import { isDateForm } from '../../text/date-forms.ts';
import { code, voiceOf } from '../write/voice.ts';
import type { Template, TemplateSection } from './template.ts';

/** A busy week makes a longer report, so only one far past the longest is wrong. */
const LENGTH_LEEWAY = 2;
const TEXT = 'output.lowerAscii()';

/** What a new document must meet. */
export function checksOf({ sections, keepsOrder, characters, dates, language }: Template): Check[] {
  const { say, list } = voiceOf(language);
  const required = sections.filter((it) => !it.optional && !it.heading.includes(GAP));
  const headings = required.map(({ heading }) => heading);
  const most = Math.ceil((LENGTH_LEEWAY * characters) / 500) * 500;

  const checks: Check[] = [];
  if (required.length > 0) {
    const says = say('hasHeadings', { headings: list(headings.map(code)) });
    checks.push({ says, holds: required.map(hasHeading).join(' && ') });
  }
  if (required.length > 1 && keepsOrder) {
    checks.push({ says: say('documentInOrder'), holds: inOrder(headings) });
  }
  checks.push({ says: say('atMost', { most }), holds: `size(output) <= ${most}` });
  if (dates && isDateForm(dates)) {
    checks.push({ says: say('datesAre', { form: dates }), holds: `datesAre(output, "${dates}")` });
  }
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

const literal = (heading: string) =>
  JSON.stringify(heading.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase()));
