import { type Context, noContext } from './context.ts';
import type { IndexEntry, Match, Recall } from './entry.ts';
import { nearnessAmong } from './examples.ts';
import { type Card, type Keyword, type Layer, layerOf } from './layer.ts';
import { searchText } from './meaning/fusion.ts';
import { planOf } from './plan.ts';
import { endsOf, phraseOf, type Query, queryOf, wordingOf } from './query.ts';
import { NO_SURROUNDINGS, surroundingsOf } from './surroundings.ts';
import { oddsOf, ROUTES, type Signs, type Verdict, verdictOn } from './verdict.ts';

export const MOST_MATCHES = 5;
/** A skill's weight settles a close contest, and no other. */
const WEIGHT_SWAY = 0.05;

export type Candidate = Signs & Verdict & { number: number; isAdvice: boolean; isUsual: boolean };

/** Recall in memory, over all of the entries, whatever their projects. */
export function rankerOf(entries: IndexEntry[]): (request: string) => Recall {
  const layer = layerOf(entries);
  return (request) => rank(request, layer, noContext(new Date(0)));
}

export function rank(request: string, layer: Layer, context: Context): Recall {
  const best = weigh(request, layer, context).slice(0, MOST_MATCHES);
  const decision = best[0]?.decision ?? 'none';
  const matches = best.map((candidate) => matchOf(candidate, request, context.now));
  const choices = choicesAmong(best).map(({ card }) => card.skill.name);
  if (choices.length > 0) {
    const reason = `The usual could be ${choices.join(' or ')}. Ask which.`;
    return { decision: 'suggest', reason, matches, choices };
  }
  const reason = best[0]?.reason ?? 'The request asks for nothing that a skill covers.';
  return { decision, reason, matches };
}

/** The skills that anything speaks for, and `also`. They come best first, each with its verdict. */
export function weigh(request: string, layer: Layer, context: Context, also?: number): Candidate[] {
  const query = queryOf(request);
  const wording = wordingOf(query);
  const keywords = keywordsIn(query, layer);
  const odds = searchText(query, layer, context.embedded);
  const surroundings = surroundingsOf(query, layer, context);
  const named = new Set([...keywords.keys(), ...odds.keys()]);
  const numbers = new Set([
    ...named,
    ...surroundings.keys(),
    ...(also === undefined ? [] : [also]),
  ]);
  const shortlist = [...numbers].map((number) => ({
    number,
    card: layer.card(number),
    keyword: keywords.get(number),
    words: odds.get(number)?.odds ?? 0,
    isByMeaning: odds.get(number)?.isByMeaning,
    ...(surroundings.get(number) ?? NO_SURROUNDINGS),
  }));
  const rivals = shortlist.slice(0, named.size).map(({ card }) => card.examples);
  const nearnessTo = nearnessAmong(rivals, query);
  const guides = shortlist.filter(({ card }) => card.skill.kind === 'guide');
  const lead = Math.max(...guides.map(({ words }) => words));
  const candidates = shortlist.map((found) => {
    const { examples, skill } = found.card;
    const signs = {
      ...found,
      isBehind: skill.kind === 'guide' && found.words < lead,
      near: nearnessTo(examples),
      said: saidOf(found.card, wording),
    };
    const isAdvice = skill.kind === 'pitfall' || skill.kind === 'preference';
    return { ...signs, ...verdictOn(signs), isAdvice };
  });
  return candidates.sort(bestFirst);
}

/** Where only "the usual" speaks for the best skill, and nearly as well for others. */
export function choicesAmong(candidates: Candidate[]): Candidate[] {
  const [best] = candidates;
  const isOnlyUsual = (it: Candidate) =>
    it.decision === 'suggest' && it.isUsual && (it.usual > 0 || it.route === 'context');
  const choices = candidates.filter(isOnlyUsual);
  return choices.length > 1 && choices[0] === best ? choices : [];
}

function saidOf({ accepted, rejected }: Card, wording: string): Signs['said'] {
  if (rejected?.includes(wording)) return 'rejected';
  return accepted?.includes(wording) ? 'accepted' : undefined;
}

/** The skills whose keywords the request holds, each with its longest one. */
function keywordsIn(query: Query, { keywords }: Layer): Map<number, Keyword> {
  if (keywords.length === 0) return new Map();
  const asked = phraseOf(query.text);
  const held = keywords.filter(({ phrase }) => asked.includes(phrase));
  held.sort((a, b) => a.phrase.length - b.phrase.length);
  return new Map(held.map((keyword) => [keyword.number, keyword]));
}

function bestFirst(a: Candidate, b: Candidate): number {
  return (
    standing(b) - standing(a) ||
    (b.keyword?.priority ?? 0) - (a.keyword?.priority ?? 0) ||
    merit(b) - merit(a) ||
    b.words + oddsOf(b.context) - (a.words + oddsOf(a.context))
  );
}

const merit = ({ confidence, card: { weight = 1 } }: Candidate) =>
  confidence * (1 + WEIGHT_SWAY * (weight - 1));

/** The stronger route wins, but advice does not displace the work that was asked for. */
function standing({ decision, route, isAdvice }: Candidate): number {
  if (decision === 'none') return 0;
  const isAskedWork = !isAdvice && route !== 'context';
  return ROUTES.length * (isAskedWork ? 2 : 1) - ROUTES.indexOf(route);
}

export const rounded = (figure: number) => Math.round(1000 * figure) / 1000;

function matchOf({ card, confidence }: Candidate, request: string, now: Date): Match {
  const { skill, procedure } = card;
  const match = { ...skill, score: rounded(confidence) };
  if (skill.kind !== 'routine' || !procedure) return match;
  return { ...match, plan: planOf(procedure, endsOf(request), now) };
}
