import type { Decision } from './entry.ts';
import { NEAR, type Nearness } from './examples.ts';
import type { Card, Keyword } from './layer.ts';

/** What speaks for and against one skill. */
export interface Signs {
  card: Card;
  keyword?: Keyword;
  /** The odds that the request's words give. */
  words: number;
  near: Nearness;
}

export interface Verdict {
  decision: Decision;
  confidence: number;
  reason: string;
}

/** What each decision needs, both of the confidence and of the skill's record. */
const SUGGEST = 0.5;
const USE = 0.75;
/** A request that is this like a skill's name asks for it. */
const NAMED = 0.85;
/** Any request may mention a routine's words, so alone they never reach even odds. */
const ROUTINE_WORDS_SHARE = 0.4;
/** Enough to suggest a skill. To use it, another route must agree. */
const INTENT_ODDS = 1.5;

export function verdictOn(signs: Signs): Verdict {
  const { confidence, reason } = caseFor(signs);
  const objection = objectionTo(signs);
  if (confidence < SUGGEST) {
    const closest = `No skill fits well; ${signs.card.skill.name} comes closest.`;
    return { decision: 'none', confidence, reason: closest };
  }
  if (objection) return { decision: 'none', confidence: SUGGEST * confidence, reason: objection };
  const doubt = doubtAbout(signs.card, confidence);
  if (doubt) return { decision: 'suggest', confidence, reason: `${reason}, but ${doubt}.` };
  return { decision: 'use', confidence, reason: `${reason}.` };
}

/** Each route gives odds, which are even where it is just enough. Routes that agree add up. */
function caseFor({ card, keyword, words, near }: Signs): Omit<Verdict, 'decision'> {
  const { name, kind } = card.skill;
  if (keyword) {
    return { confidence: 1, reason: `The request holds "${keyword.text}", a keyword of ${name}` };
  }
  const isAskedRoutine =
    kind === 'routine' && card.examples.own.length + card.examples.intents.length > 0;
  const routes = [
    {
      odds: isAskedRoutine ? ROUTINE_WORDS_SHARE * Math.min(words, 1) : words,
      says: 'shares its words with',
    },
    { odds: (near.own / NEAR) ** 3, says: 'is like earlier ones for' },
    { odds: near.statesIntent ? INTENT_ODDS : 0, says: 'is a usual way to ask for' },
    // Steeper, because names are short and half of one is soon met.
    { odds: (near.name / NAMED) ** 8, says: 'names' },
  ];
  const odds = routes.reduce((sum, route) => sum + route.odds, 0);
  const { says } = routes.reduce((best, route) => (route.odds > best.odds ? route : best));
  return { confidence: odds / (1 + odds), reason: `The request ${says} ${name}` };
}

function objectionTo({ card, keyword, near }: Signs): string | undefined {
  const { name, kind } = card.skill;
  if (near.isCountered) return `Requests like this one did not call for ${name}.`;
  if (keyword) return undefined;
  if (kind === 'routine' && near.isRefused) return `The request says not to do what ${name} does.`;
  if (kind === 'routine' && near.isOnlyInquiry) return `The request only asks, and ${name} acts.`;
  const isPoor = card.trigger !== undefined && card.trigger < SUGGEST;
  return isPoor ? `${name} fits, but words have mostly been a wrong guide to it.` : undefined;
}

function doubtAbout({ skill, trigger }: Card, confidence: number): string | undefined {
  if (confidence < USE) return 'the match is not close';
  if (trigger === undefined) return skill.kind === 'routine' ? 'it has no record yet' : undefined;
  return trigger < USE ? `it was right only ${Math.round(100 * trigger)}% of the time` : undefined;
}
