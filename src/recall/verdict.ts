import type { Decision } from './entry.ts';
import { type Nearness, nearness } from './examples.ts';
import type { Card, Keyword } from './layer.ts';
import type { Query } from './query.ts';

/** What one skill makes of a request. */
export interface Verdict {
  decision: Decision;
  confidence: number;
  reason: string;
}

/** What speaks for a skill: a keyword that the request holds, and the evidence of its words. */
export interface Signs {
  keyword?: Keyword;
  evidence: number;
}

/** The confidence that each decision needs. */
const SUGGEST = 0.5;
const USE = 0.75;
/** The evidence that gives a confidence of one half: about two telling words. */
const EVEN_EVIDENCE = 5;
/** The nearness that gives a confidence of one half. */
const EVEN_NEARNESS = 0.6;

export function verdictOn(query: Query, card: Card, { keyword, evidence }: Signs): Verdict {
  const { name } = card.skill;
  const near = nearness(query, card.examples);
  const { confidence, reason } = keyword
    ? { confidence: 1, reason: `The request holds "${keyword.text}", a keyword of ${name}` }
    : byText(card, near, evidence);
  const objection = objectionTo(card, near, keyword !== undefined);
  if (objection) return { decision: 'none', confidence: confidence / 2, reason: objection };
  if (confidence < SUGGEST) {
    return { decision: 'none', confidence, reason: `No skill fits well; ${name} comes closest.` };
  }
  const doubt = doubtAbout(card, confidence);
  if (doubt) return { decision: 'suggest', confidence, reason: `${reason}, but ${doubt}.` };
  return { decision: 'use', confidence, reason: `${reason}.` };
}

function byText({ skill, examples }: Card, near: Nearness, evidence: number) {
  const { name, kind } = skill;
  // A routine that has been asked for is known by those requests, not by words that it mentions.
  const isKnownByRequests = kind === 'routine' && examples.own.length > 0;
  const byWords = isKnownByRequests ? 0 : evidence / (evidence + EVEN_EVIDENCE);
  return [
    { confidence: byWords, reason: `The request shares its words with ${name}` },
    { confidence: fromNearness(near.own), reason: `The request is like earlier ones for ${name}` },
    { confidence: fromNearness(near.name), reason: `The request names ${name}` },
  ].reduce((best, route) => (route.confidence > best.confidence ? route : best));
}

function fromNearness(near: number): number {
  return near ** (Math.log(SUGGEST) / Math.log(EVEN_NEARNESS));
}

function objectionTo({ skill, trigger }: Card, near: Nearness, hasKeyword: boolean) {
  const outweighs = (against: number) =>
    against > near.own && against >= near.name && against >= EVEN_NEARNESS;
  if (outweighs(near.counter)) return `Requests like this one did not call for ${skill.name}.`;
  if (hasKeyword) return undefined;
  if (skill.kind === 'routine' && outweighs(near.refused)) {
    return `The request says not to do what ${skill.name} does.`;
  }
  if (trigger !== undefined && trigger < SUGGEST) {
    return `${skill.name} comes closest, but words alone have been a poor guide to it.`;
  }
  return undefined;
}

function doubtAbout({ skill, trigger }: Card, confidence: number): string | undefined {
  if (confidence < USE) return 'the match is not close';
  if (trigger === undefined) return skill.kind === 'routine' ? 'it has no record yet' : undefined;
  return trigger < USE ? `it was right only ${Math.round(100 * trigger)}% of the time` : undefined;
}
