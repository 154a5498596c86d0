import { GAP, type Outline, type Section } from '../../episode/outline/outline.ts';
import { replaceOtherWords } from '../../episode/outline/vocabulary.ts';
import { simplified } from '../../text/simplified.ts';
import { words } from '../../text/tokens.ts';
import { mayBeName } from './names.ts';

/** A section whose heading holds no fact. Sections with one `key` are the same in any document. */
export interface KeyedSection extends Section {
  key: string;
}

/** The key of a heading that is all fact, like the name of a client. */
export const TOPIC = '';

/** What follows a dash, a colon or a bracket says which one, when or whose. */
const ASIDE = / [-–—|] .*|[:：(（—].*/;
const GAPS = /…(?:[^\p{L}…]*…)*/gu;
const MONTH_OR_DAY = /…[年月日号號周週](?![报報会會])/g;

/**
 * The sections of each document, without facts. A word from outside the vocabulary stays only in
 * a heading that two or more documents all have, and only if it is no name.
 */
export function keyedSections(outlines: readonly Outline[]): KeyedSection[][] {
  const wordings = outlines.map(({ sections }) => new Set(sections.flatMap(labelsOf).map(keyOf)));
  const isShared = (label: string) =>
    outlines.length > 1 && wordings.every((keys) => keys.has(keyOf(label)));
  const safe = (label: string) => (isShared(label) ? withoutNames(label) : withoutFacts(label));

  return outlines.map(({ sections }) =>
    sections.map((section) => {
      const heading = safe(withoutAside(section.heading));
      return { ...section, heading, key: keyOf(heading), columns: section.columns?.map(safe) };
    }),
  );
}

/** In the vocabulary's words alone. A heading that is mostly other words is wholly a fact. */
export const withoutFacts = (label: string) => without(label, () => true);

const withoutNames = (label: string) => without(label, mayBeName);

function without(label: string, isFact: (word: string) => boolean): string {
  const kept = replaceOtherWords(label, (word) => (isFact(word) ? GAP : word));
  const hasWordOfSubstance = /\p{L}{4}|[\u3400-\u9fff]{2}/u.test(kept) || kept === label;
  return hasWordOfSubstance ? tidy(kept) : GAP;
}

export const withoutAside = (heading: string) => heading.replace(ASIDE, '').trim() || GAP;

const labelsOf = ({ heading, columns = [] }: Section) => [withoutAside(heading), ...columns];

const tidy = (label: string) => label.replace(MONTH_OR_DAY, GAP).replace(GAPS, GAP).trim();

export const keyOf = (heading: string) => words(simplified(heading)).join(' ');
