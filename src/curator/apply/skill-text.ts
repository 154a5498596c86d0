import { safe } from '../../learn/write/content.ts';
import { PHRASES } from '../../learn/write/phrases.ts';
import { capitalised, type Voice } from '../../learn/write/voice.ts';
import { withField } from '../../skill/compose.ts';
import { findBlock } from '../../skill/render.ts';
import { STEP_PHRASES } from '../../skill/wording/phrases.ts';
import { annotatedText } from '../../skill/wording/step.ts';
import type { SkillParts } from '../calls.ts';
import type { Workflow } from './workflow.ts';

const HEADINGS = { rules: PHRASES.rules, steps: STEP_PHRASES.steps, whenNot: PHRASES.whenNot };
const FENCE = /^\s*(?:```|~~~)/;
const STEP_NUMBER = /^\d+\. /;

/** On one line, so that it cannot pass for a heading or a step. */
export const safeLine = (text: string) => safe(text.replace(/\s+/g, ' '));

/** The `SKILL.md` with these parts worked in. Every other line stays as it is. */
export function withParts(text: string, parts: SkillParts, workflow: Workflow, voice: Voice) {
  const { description, lessons = [], not_for: notFor } = parts;
  let edited = description ? withField(text, 'description', safeLine(description)) : text;
  function edit(section: keyof typeof HEADINGS, change: (lines: string[]) => string[]): void {
    edited = withSection(edited, [voice.say(section), ...HEADINGS[section]], change);
  }
  if (lessons.length > 0) edit('rules', (lines) => withItems(lines, lessons));
  if (workflow.steps.length > 0) edit('steps', (lines) => stepLines(workflow, lines, voice));
  if (notFor) edit('whenNot', (lines) => withItems(lines, [notFor]));
  return edited;
}

function withItems(lines: string[], texts: string[]): string[] {
  const items = new Set(texts.map((text) => `- ${safeLine(text)}`));
  return [...lines, ...[...items].filter((item) => !lines.includes(item))];
}

/** A step that stays keeps its reason, and what stands below the steps stays there. */
function stepLines({ steps, parameters }: Workflow, earlier: string[], voice: Voice): string[] {
  const prose = withCodeBlanked(earlier);
  const known = prose.flatMap((it) => (STEP_NUMBER.test(it) ? it.replace(STEP_NUMBER, '') : []));
  const lines = steps.map(({ step, why }) => {
    const label = safeLine(capitalised(annotatedText(step, parameters, voice)));
    if (why) return safeLine(voice.say('labelled', { label, text: why }));
    return known.find((line) => line.startsWith(label)) ?? label;
  });
  const rest = earlier.filter((_, at) => !STEP_NUMBER.test(prose[at] ?? ''));
  return [...lines.map((line, index) => `${index + 1}. ${line}`), ...rest];
}

/** A section that is missing comes last, under the first heading, and inside Wonted's block. */
function withSection(text: string, headings: string[], change: (lines: string[]) => string[]) {
  const { before, inside, after } = findBlock(text) ?? { before: '', inside: text, after: '' };
  const newline = inside.includes('\r\n') ? '\r\n' : '\n';
  const lines = inside.trimEnd().split(newline);
  const prose = withCodeBlanked(lines);
  const heading = prose.findIndex((line) => headings.includes(line));
  if (heading < 0) lines.push('', headings[0] ?? '');

  const start = heading < 0 ? lines.length : heading + 1;
  const next = prose.findIndex((line, at) => at >= start && /^##? /.test(line));
  const end = next < 0 ? lines.length : next;
  const body = lines.slice(start, end).join('\n').trim();
  const section = ['', ...change(body ? body.split('\n') : []), ''];
  const all = [...lines.slice(0, start), ...section, ...lines.slice(end)];
  return before + all.join(newline).trimEnd() + newline + after;
}

/** A line in a code block may look like a heading or a step, and is neither. */
function withCodeBlanked(lines: string[]): string[] {
  let isFenced = false;
  return lines.map((line) => {
    if (FENCE.test(line)) isFenced = !isFenced;
    return isFenced ? '' : line;
  });
}
