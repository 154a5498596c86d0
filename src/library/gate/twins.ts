import { pairsOf } from '../../recall/query.ts';
import { likeness } from '../../text/tally.ts';
import { terms } from '../../text/tokens.ts';

export interface Described {
  name: string;
  description: string;
}

const MIN_LIKENESS = 0.7;

/**
 * The skill that a new one would only repeat: its namesake, or else one that is described in
 * nearly the same words, unless a name tells them apart, as `deploy-staging` and `deploy-live` do.
 */
export function twinOf<Known extends Described>(wish: Described, skills: Known[]) {
  const namesake = skills.find(({ name }) => name === wish.name);
  if (namesake) return namesake;

  const pairs = wordPairs(wish.description);
  const [closest] = skills
    .map((skill) => ({ skill, share: likeness(pairs, wordPairs(skill.description)) }))
    .filter(({ skill, share }) => share === 1 || (share >= MIN_LIKENESS && agree(wish, skill)))
    .sort((a, b) => b.share - a.share);
  return closest?.skill;
}

/** For the recall index: any twin holds at least `least` of these. */
export function termsOfTwins({ description }: Described): { terms: string[]; least: number } {
  const keys = [...wordPairs(description)].map(indexKeyOf);
  // The fewest pairs that two sets can share, and still reach this likeness.
  const least = Math.floor((keys.length * MIN_LIKENESS) / (2 - MIN_LIKENESS));
  return { terms: keys, least: Math.max(least, 1) };
}

/** The index holds pairs of spelled words. Any other pair is known by its last term. */
function indexKeyOf(pair: string): string {
  const [first = '', last = ''] = pair.split(' ');
  return pairsOf(first ? [first, last] : [])[0] ?? last;
}

const agree = (one: Described, other: Described) => covers(one, other) && covers(other, one);

function covers({ name, description }: Described, other: Described): boolean {
  const known = new Set(terms(`${name} ${description}`));
  return terms(other.name).every((term) => known.has(term));
}

/** Pairs keep the order, which is all that parts "CSV to JSON" from "JSON to CSV". */
function wordPairs(text: string): Set<string> {
  return new Set(terms(text).map((term, at, all) => `${all[at - 1] ?? ''} ${term}`));
}
