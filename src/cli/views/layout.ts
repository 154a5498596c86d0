import { styleText } from 'node:util';
import widthOf from 'fast-string-width';
import { wrapAnsi } from 'fast-wrap-ansi';

const INDENT = '  ';
const GAP = '  ';
const PIPE_WIDTH = 100;
const MAX_PROSE_WIDTH = 100;
const MIN_TEXT_WIDTH = 20;
const MAX_COLUMN_WIDTH = 36;

/** Each of these characters is one column wide. */
const PLAIN = /^[ -~]*$/;

const screenWidth = () => process.stdout.columns || Number(process.env.COLUMNS) || PIPE_WIDTH;

function style(format: Parameters<typeof styleText>[0]) {
  return (text: string) => (text && process.stdout.hasColors?.() ? styleText(format, text) : text);
}

export const strong = style('bold');
export const faint = style('dim');
export const accent = style('cyan');

/** Prose, folded to the screen and indented by some levels. */
export function paragraph(text: string, level = 0): string[] {
  const indent = INDENT.repeat(level);
  return fold(text, indent.length).map((line) => indent + line);
}

/** An indented paragraph for each text that is not empty. */
export function paragraphs(texts: string[], level = 1): string[] {
  return texts.filter(Boolean).flatMap((text) => paragraph(text, level));
}

/** A heading over its lines. Without lines there is no heading either. */
export function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [strong(heading), ...lines] : [];
}

/** Labels, each beside a text that is folded and never cut. An empty text has no row. */
export function fields(rows: [label: string, text: string | undefined][]): string[] {
  const filled = rows.filter(([, text]) => text);
  const width = widest(filled.map(([label]) => label));
  return filled.flatMap(([label, text = '']) =>
    fold(text, INDENT.length + width + GAP.length).map(
      (line, index) => INDENT + faint(pad(index === 0 ? label : '', width)) + GAP + line,
    ),
  );
}

/** Aligned rows of one line each. The last column is cut to the room that is left. */
export function table(rows: string[][]): string[] {
  const leading = (rows[0] ?? []).slice(0, -1);
  const widths = leading.map((_, column) => widest(rows.map((row) => row[column] ?? '')));
  return rows.map((row) => {
    const start = INDENT + widths.map((width, at) => pad(row[at] ?? '', width) + GAP).join('');
    return (start + cut(row.at(-1) ?? '', screenWidth() - widthOf(start))).trimEnd();
  });
}

function fold(text: string, margin: number): string[] {
  const width = Math.max(Math.min(screenWidth(), MAX_PROSE_WIDTH) - margin, MIN_TEXT_WIDTH);
  return wrapAnsi(text, width, { hard: true }).split('\n');
}

function cut(text: string, width: number): string {
  const line = text.replace(/\s{2,}|[^\S ]/g, ' ');
  if (PLAIN.test(line)) {
    const start = line.slice(0, Math.max(width - 1, 0));
    return line.length <= width ? line : withEllipsis(start);
  }
  if (widthOf(line) <= width) return line;
  const kept = [...line].slice(0, Math.max(width - 1, 0));
  while (kept.length > 0 && widthOf(kept.join('')) >= width) kept.pop();
  return withEllipsis(kept.join(''));
}

const withEllipsis = (start: string) => start && `${start.trimEnd()}…`;

const pad = (text: string, width: number) => text + ' '.repeat(Math.max(width - widthOf(text), 0));

/** One very long cell juts out, rather than crowd every other row. */
function widest(cells: string[]): number {
  const widths = cells.map((cell) => widthOf(cell)).filter((width) => width <= MAX_COLUMN_WIDTH);
  return widths.reduce((most, width) => Math.max(most, width), 0);
}
