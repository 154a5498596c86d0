import { isInVocabulary } from './vocabulary.ts';

/** A `field` is one line, like "Date: 3 May". A heading with only subheadings is `empty`. */
export type Form = 'bullets' | 'numbered' | 'checklist' | 'table' | 'prose' | 'field' | 'empty';

/** A heading and what stands under it. */
export interface Block extends Heading {
  form: Form;
  items: number;
  columns?: string[];
  lines: string[];
}

interface Heading {
  heading: string;
  frame: string;
  /** What follows a field's label. */
  value?: string;
}

const MOST_BLOCKS = 30;
const LONGEST_LINE = 1000;
const LONGEST_PLAIN_HEADING = 40;
const RULE = /^\s*(?:[-=_*]\s?){3,}$/;
const LIST_MARKS: [Form, RegExp][] = [
  ['checklist', /^\s*[-*+] \[[ xX]\] /],
  ['bullets', /^\s*(?:[-*+] |[•·●▪] ?)/],
  ['numbered', /^\s*(?:\d\d?[.)] |\d\d?[.、）](?!\d))/],
  ['table', /^\s*\|/],
];
const FRAMES: [frame: string, pattern: RegExp][] = [
  ['# {}', /^# (.+)/],
  ['## {}', /^## (.+)/],
  ['### {}', /^#{3,6} (.+)/],
  ['**{}**', /^\*\*([^*]{1,60})\*\*[:：]?$/],
  ['【{}】', /^【(.{1,20})】[:：]?$/],
  ['{}', /^([一二三四五六七八九十]、[^。，]{1,20})$/],
];
const FIELD = /^(?:\*\*)?([^:：*|]{1,24})(?:\*\*)?([:：])(?:\*\*)?(?!\/\/) ?(\S.*)/;
const NUMBERING = /^(?:\d\d?[.)、]|[一二三四五六七八九十]、|[（(][一二三四五六七八九十\d][)）]) ?/;
const CHINESE_NUMBER = /^[一二三四五六七八九十]、/;
const DECORATION = /[*_`#]|[\u2600-\u27bf\u2b50\u23f3\u{1f300}-\u{1faff}]|\ufe0f|\u200d/gu;

/** Parts a document at its headings. What stands before the first is left out. */
export function blocksOf(text: string): { title?: string; blocks: Block[] } {
  const lines = linesOf(text);
  const isMarkdown = lines.filter((line) => /^#{1,6} /.test(line)).length > 1;
  const parts: { heading: Heading; lines: string[] }[] = [];
  for (const [at, line] of lines.entries()) {
    if (parts.length > MOST_BLOCKS) break;
    const isInHead = parts.every((part, place) => part.heading.value || place === 0);
    const heading =
      markedHeading(line, isMarkdown) ??
      (isInHead || !isMarkdown ? field(line) : undefined) ??
      (isMarkdown ? undefined : plainHeading(line, lines[at - 1], lines[at + 1]));
    if (heading) parts.push({ heading, lines: heading.value ? [heading.value] : [] });
    else if (line && !RULE.test(line)) parts.at(-1)?.lines.push(line);
  }
  const blocks = parts.slice(0, MOST_BLOCKS).map(({ heading, lines }) => blockOf(heading, lines));
  const [first, ...rest] = blocks;
  return first && isTitle(first, rest) ? { title: first.heading, blocks: rest } : { blocks };
}

export const formOf = (line: string): Form =>
  LIST_MARKS.find(([, mark]) => mark.test(line))?.[0] ?? 'prose';

/** Without front matter and code. A document that is wholly in a fence is taken out of it. */
function linesOf(text: string): string[] {
  const all = text.trim().split('\n');
  const start = all[0] === '---' ? all.indexOf('---', 1) + 1 : 0;
  const lines: string[] = [];
  let fence: 'code' | 'text' | undefined;
  for (const line of all.slice(start)) {
    const language = /^\s*```(\w*)/.exec(line)?.[1];
    if (language === undefined) {
      if (fence !== 'code') lines.push(line.slice(0, LONGEST_LINE).trimEnd());
    } else if (fence) fence = undefined;
    else fence = /^(?:markdown|md)$/.test(language) ? 'text' : 'code';
  }
  return lines;
}

/** Among Markdown's own headings, a line in bold is only a line. */
function markedHeading(line: string, isMarkdown: boolean): Heading | undefined {
  if (isMarkdown && !line.startsWith('#')) return undefined;
  for (const [frame, pattern] of FRAMES) {
    const text = pattern.exec(line)?.[1];
    if (!text) continue;
    const numbered = CHINESE_NUMBER.test(text) ? frame.replace('{}', '一、{}') : frame;
    return { heading: undecorated(text), frame: numbered };
  }
  return undefined;
}

/** "Owner: Mei" is a field, and "Mei: agreed" is not. */
function field(line: string): Heading | undefined {
  const [, label, colon, value] = FIELD.exec(line) ?? [];
  if (!label || value === '**' || formOf(line) !== 'prose') return undefined;
  const heading = undecorated(label);
  const frame = line.startsWith('**') ? `**{}${colon}**` : `{}${colon}`;
  return isInVocabulary(heading) ? { heading, frame, value } : undefined;
}

/** A short line that is no sentence: with a colon, underlined, or opening a passage. */
function plainHeading(line: string, before = '', after = ''): Heading | undefined {
  if (!line || line.length > LONGEST_PLAIN_HEADING || RULE.test(line)) return undefined;
  if (/^\s|[.,!?。，！？]$|[.!。，！] ?\D/.test(line.replace(NUMBERING, ''))) return undefined;
  const form = formOf(line);
  const headsList = form === 'numbered' && formOf(after) === 'bullets' && !/^\s/.test(after);
  if (form !== 'prose' && !headsList) return undefined;
  const heading = undecorated(line);
  const colon = /[:：]$/.exec(line)?.[0];
  if (colon) return { heading, frame: `{}${colon}` };
  const opens = before === '' || RULE.test(after) || formOf(after) !== 'prose';
  return opens ? { heading, frame: '{}' } : undefined;
}

function undecorated(text: string): string {
  return text
    .replace(DECORATION, '')
    .replaceAll('’', "'")
    .trim()
    .replace(NUMBERING, '')
    .replace(/[:：]$/, '');
}

function blockOf(heading: Heading, lines: string[]): Block {
  const unindented = lines.filter((line) => !/^\s{2}/.test(line));
  const forms = (unindented.length > 0 ? unindented : lines).map(formOf);
  const listed = forms.filter((form) => form !== 'prose');
  const [list] = listed;
  const block = { ...heading, lines };
  if (list === 'table') {
    const cells = lines.find((line) => formOf(line) === 'table')?.split('|') ?? [];
    const columns = cells.map(undecorated).filter(Boolean);
    return { ...block, form: list, items: Math.max(listed.length - 2, 0), columns };
  }
  const isMostlyList = list && listed.length * 2 >= forms.length;
  if (isMostlyList) return { ...block, form: list, items: listed.length };
  if (heading.value) return { ...block, form: 'field', items: 1 };
  return { ...block, form: lines.length > 0 ? 'prose' : 'empty', items: forms.length };
}

/** The first heading is the title if it is the only one of its rank, or has nothing under it. */
function isTitle({ frame, form }: Block, rest: Block[]): boolean {
  const hasPeer = rest.some((block) => rankOf(block.frame) === rankOf(frame));
  if (frame.startsWith('#')) return !hasPeer && (form === 'empty' || form === 'prose');
  return form === 'empty';
}

const rankOf = (frame: string) => frame.replace('一、', '');
