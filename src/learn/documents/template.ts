import type { Form } from '../../episode/outline/blocks.ts';
import { GAP, type Outline } from '../../episode/outline/outline.ts';
import type { Language } from '../../text/language.ts';
import { count, groupBy, mostCommon, prevailing, unique } from '../../text/tally.ts';
import { type KeyedSection, keyedSections, TOPIC, withoutAside, withoutFacts } from './headings.ts';

/** What documents of one kind have in common, and none of their facts. */
export interface Template {
  /** `…` stands for what each document fills in, here and in the headings. */
  title?: string;
  sections: TemplateSection[];
  /** Every document has its sections in this order. */
  keepsOrder: boolean;
  language: Language;
  /** In words, or in Chinese characters. */
  length: Range;
  /** Of the longest document. */
  characters: number;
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

/** The share of the documents with dates that must agree on their form. */
const MOST_DATED = 0.6;

/** Learns from one or more documents. Where they differ evenly, the latest decides. */
export function templateOf(oldestFirst: readonly Outline[]): Template {
  const outlines = oldestFirst.toReversed();
  const documents = keyedSections(outlines);
  const order = orderOf(documents);
  const dateForms = outlines.flatMap(({ dates }) => dates ?? []);
  return {
    title: titleOf(outlines),
    sections: order.flatMap((key) => sectionOf(key, documents) ?? []),
    keepsOrder: documents.every((sections) => follows(sections, order)),
    language: mostCommon(outlines.map(({ language }) => language)) ?? 'en',
    length: lengthOf(outlines),
    characters: rangeOf(outlines.map(({ characters }) => characters)).most,
    dates: prevailing(dateForms, MOST_DATED),
    statuses: statusesOf(outlines),
    hasEmoji: outlines.some(({ hasEmoji }) => hasEmoji),
  };
}

/** A title often names its author or their team every time, so being shared does not clear it. */
function titleOf(outlines: Outline[]): string | undefined {
  const titles = outlines.flatMap(({ title }) => (title ? withoutFacts(title) : []));
  return mostCommon(titles.filter((title) => withoutAside(title) !== GAP));
}

/** As in the latest document. A section that it lacks goes where an earlier one had it. */
function orderOf(documents: KeyedSection[][]): string[] {
  const order: string[] = [];
  for (const sections of documents) {
    let place = 0;
    for (const { key } of sections) {
      if (!order.includes(key)) order.splice(place, 0, key);
      place = order.indexOf(key) + 1;
    }
  }
  return order;
}

/** Topics may stand anywhere. */
function follows(sections: KeyedSection[], order: string[]): boolean {
  const keys = unique(sections.map(({ key }) => key)).filter((key) => key !== TOPIC);
  return keys.join() === order.filter((key) => keys.includes(key)).join();
}

/** Among several documents, what only one has is no part of their form. */
function sectionOf(key: string, documents: KeyedSection[][]): TemplateSection | undefined {
  const having = count(documents, (sections) => sections.some((it) => it.key === key));
  const seen = documents.flat().filter((section) => section.key === key);
  const form = mostCommon(seen.map((section) => section.form));
  const alike = seen.filter((section) => section.form === form);
  const [latest] = alike;
  if (!latest || having < Math.min(2, documents.length)) return undefined;
  return {
    heading: latest.key === TOPIC ? GAP : latest.heading,
    frame: latest.frame,
    form: latest.form,
    items: rangeOf(alike.map(({ items }) => items)),
    ...(latest.columns && { columns: latest.columns }),
    optional: having < documents.length,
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
