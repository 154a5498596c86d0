import { countsOf, sum, unique } from '../../text/tally.ts';
import { unpartedTerms } from '../../text/tokens.ts';
import type { Layer } from '../indexing/layer.ts';
import { addUp, earningsOf, holdersIn } from '../indexing/posting.ts';
import { isSpelled, pairsOf, type Query } from '../query.ts';
import { isCommon } from './common-words.ts';

const SHORTLIST = 10;
/** Evidence is added up in whole numbers, so each factor is scaled by this. */
const SCALE = 128;
/** Rarity is judged as if the library held this many more skills, on other subjects. */
export const UNSEEN_SKILLS = 30;
const COMMON_WORD_SHARE = 0.4;
/** A library of this size can tell half of the ordinary words from the telling ones. */
const HALF_KNOWING_SIZE = 120;
/** About what a term weighs in a skill that is about it, and does not just mention it. */
const TOPIC_WEIGHT = 3;
/** In words. A longer request meets more skills by chance, so it must give more evidence. */
const USUAL_LENGTH = 12;
/** Chance meets a pair of CJK characters less often than a word. */
const CJK_LENGTH = 0.3;

/**
 * The best few skills by number, with the odds that the request's words give for each.
 * The odds are even, 1, where the evidence is just more than chance would give.
 * `headStart` holds other odds, by number. They help to choose the few, but are not added.
 */
export function search(query: Query, layer: Layer, headStart?: Float32Array): Map<number, number> {
  const evidence = new Int32Array(layer.span);
  const { ofWords, ofCharacters } = earningsIn(layer);
  const asked = query.asked.concat(...query.wanted.map(pairsOf));
  const unparted = unpartedTerms(query.text).filter((term) => !asked.includes(term));
  for (const [term, count] of countsOf(asked.concat(unparted))) {
    const postings = layer.postings(term);
    if (postings.length === 0) continue;
    // An unparted word has been heard in its parts already.
    const share = isCommon(term) || unparted.includes(term) ? COMMON_WORD_SHARE : 1;
    const worth = Math.ceil(
      SCALE * share * Math.sqrt(count) * rarity(holdersIn(postings), layer.size),
    );
    addUp(postings, isSpelled(term) ? ofWords : ofCharacters, worth, evidence);
  }
  const chance = SCALE * SCALE * chanceEvidence(query, layer.size);
  const best = bestOf(headStart ? withHeadStart(evidence, headStart, chance) : evidence);
  return new Map(best.map((number) => [number, (evidence[number] ?? 0) / chance]));
}

const earnings = new WeakMap<Layer, { ofWords: Int32Array; ofCharacters: Int32Array }>();

function earningsIn(layer: Layer) {
  const found = earnings.get(layer) ?? {
    ofWords: earningsOf((weight) => SCALE * weight * trustIn(weight, layer.size)),
    ofCharacters: earningsOf((weight) => SCALE * weight),
  };
  earnings.set(layer, found);
  return found;
}

function withHeadStart(evidence: Int32Array, odds: Float32Array, chance: number) {
  const totals = evidence.slice();
  for (let number = 0; number < odds.length; number++) {
    totals[number] = (totals[number] ?? 0) + chance * (odds[number] ?? 0);
  }
  return totals;
}

export function inverseFrequency(holders: number, size: number): number {
  return Math.log((size + UNSEEN_SKILLS) / (holders + 0.5));
}

/** Scaled so that a term of one skill alone has 1 in any library. */
function rarity(holders: number, size: number): number {
  return inverseFrequency(holders, size) / inverseFrequency(1, size);
}

/** In a small library every word looks rare, so a passing mention proves little there. */
function trustIn(weight: number, size: number): number {
  const ignorance = HALF_KNOWING_SIZE / (size + HALF_KNOWING_SIZE);
  const passing = 1 / (1 + (weight / TOPIC_WEIGHT) ** 2);
  return 1 - 0.9 * ignorance * passing;
}

/** What the best skill seldom exceeds when none fits. Fitted to requests that need no skill. */
function chanceEvidence(query: Query, size: number): number {
  return (3.3 + 0.2 * Math.log(size)) * relativeLength(query) ** 0.75;
}

/** How many times as long as a usual request it is, and at least 1. */
export function relativeLength(query: Query): number {
  const distinct = unique(query.asked);
  const length = sum(distinct, (term) => (isSpelled(term) ? 1 : CJK_LENGTH));
  return Math.max(1, length / USUAL_LENGTH);
}

/** The numbers with the most evidence. Of equals, the lower comes first. */
function bestOf(evidence: Int32Array): number[] {
  const best: number[] = [];
  let least = 0;
  for (let number = 0; number < evidence.length; number++) {
    const total = evidence[number] ?? 0;
    if (total <= least) continue;
    let place = Math.min(best.length, SHORTLIST - 1);
    for (; place > 0 && (evidence[best[place - 1] ?? 0] ?? 0) < total; place--) {
      best[place] = best[place - 1] ?? 0;
    }
    best[place] = number;
    if (best.length === SHORTLIST) least = evidence[best[SHORTLIST - 1] ?? 0] ?? 0;
  }
  return best;
}
