import type { Form } from '../../episode/outline/blocks.ts';
import { GAP, type Outline, outlineOf } from '../../episode/outline/outline.ts';
import type { Check } from '../../skill/procedure.ts';
import { WontedError } from '../../text/error.ts';
import { groupBy, mostCommon, prevailing } from '../../text/tally.ts';
import { checksOf } from './checks.ts';
import { type Keyed, keyedSections, TOPIC, withoutAside, withoutFacts } from './headings.ts';

/** What documents of one kind have in common, and none of their facts. */
export interface Template extends Shape {
  /** What a new document must meet. */
  checks: Check[];
}

export interface Shape {
  /** `…` stands for what each document fills in, here and in the headings. */
  title?: string;
  sections: TemplateSection[];
  language: Outline['language'];
  /** In words, or in Chinese characters. */
  length: Range;
  /** Like `YYYY-MM-DD`. */
  dates?: string;
  statuses: string[];
  hasEmoji: boolean;
}

export interface TemplateSection {
  heading: string;
  /** How the heading is set off, like `## {}`. */
  frame: string;
  form: Form;
  items: Range;
  columns?: string[];
  /** Some of the documents lack it. */
  optional: boolean;
  /** It comes once for each topic. */
  repeats: boolean;
}

export interface Range {
  least: number;
  most: number;
}

/** Learns from one or more documents of one kind, oldest first, in Markdown or plain text. */
export function templateOf(documents: string[]): Template {
  if (documents.length > 0) return templateFrom(documents.map(outlineOf));
  throw new WontedError('bad-input', 'A template needs at least one document.');
}

/** Where the documents differ evenly, the latest decides. */
export function templateFrom(oldestFirst: readonly Outline[]): Template {
  const outlines = oldestFirst.toReversed();
  const documents = keyedSections(outlines);
  const shape: Shape = {
    title: titleOf(outlines),
    sections: sectionsOf(documents),
    language: mostCommon(outlines.map(({ language }) => language)) ?? 'en',
    length: lengthOf(outlines),
    dates: prevailing(
      outlines.flatMap(({ dates }) => dates ?? []),
      0.6,
    ),
    statuses: statusesOf(outlines),
    hasEmoji: outlines.some(({ hasEmoji }) => hasEmoji),
  };
  const sizes = outlines.map(({ characters }) => characters);
  return { ...shape, checks: checksOf(shape, documents, rangeOf(sizes).most) };
}

/** A title often names its author or their team every time, so being shared does not clear it. */
function titleOf(outlines: Outline[]): string | undefined {
  const titles = outlines.flatMap(({ title }) => (title ? withoutFacts(title) : []));
  return mostCommon(titles.filter((title) => withoutAside(title) !== GAP));
}

/** In the order of the latest document. What it lacks goes after its neighbour in an earlier one. */
function sectionsOf(documents: Keyed[][]): TemplateSection[] {
  const order: string[] = [];
  for (const sections of documents) {
    let place = 0;
    for (const { key } of sections) {
      if (!order.includes(key)) order.splice(place, 0, key);
      place = order.indexOf(key) + 1;
    }
  }
  const byKey = groupBy(documents.flat(), ({ key }) => key);
  return order.flatMap((key) => {
    const having = documents.filter((sections) => sections.some((it) => it.key === key));
    if (having.length < Math.min(2, documents.length)) return [];
    return sectionOf(byKey.get(key) ?? [], having.length, documents.length) ?? [];
  });
}

function sectionOf(seen: Keyed[], having: number, documents: number): TemplateSection | undefined {
  const form = mostCommon(seen.map((section) => section.form));
  const alike = seen.filter((section) => section.form === form);
  const [latest] = alike;
  if (!latest) return undefined;
  return {
    heading: latest.key === TOPIC ? GAP : latest.heading,
    frame: latest.frame,
    form: latest.form,
    items: rangeOf(alike.map(({ items }) => items)),
    ...(latest.columns && { columns: latest.columns }),
    optional: having < documents,
    repeats: seen.length > having,
  };
}

/** Rounded outwards, so that it tells the size of no one document. */
function lengthOf(outlines: Outline[]): Range {
  const { least, most } = rangeOf(outlines.map(({ length }) => length));
  const step = least > 300 ? 50 : 10;
  return {
    least: Math.floor((0.9 * least) / step) * step,
    most: Math.ceil((1.1 * most) / step) * step,
  };
}

function statusesOf(outlines: Outline[]): string[] {
  const all = outlines.flatMap(({ statuses }) => statuses);
  const spellings = groupBy(all, (status) => status.toLowerCase());
  return [...spellings.values()].flatMap((seen) => mostCommon(seen) ?? []);
}

const rangeOf = (values: number[]) => ({ least: Math.min(...values), most: Math.max(...values) });
