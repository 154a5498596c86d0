import type { IndexEntry, Match, Recall } from './entry.ts';
import { nearnessAmong } from './examples.ts';
import { type Keyword, type Layer, layerOf } from './layer.ts';
import { planOf } from './plan.ts';
import { endsOf, phraseOf, type Query, queryOf } from './query.ts';
import { search } from './search.ts';
import { type Signs, type Verdict, verdictOn } from './verdict.ts';

const MOST_MATCHES = 5;

type Candidate = Signs & Verdict & { number: number };

/** Recall in memory, over all of the entries, whatever their projects. */
export function rankerOf(entries: IndexEntry[]): (request: string) => Recall {
  const layer = layerOf(entries);
  return (request) => rank(request, layer, new Date(0));
}

export function rank(request: string, layer: Layer, now: Date): Recall {
  const best = candidatesFor(request, layer);
  return {
    decision: best[0]?.decision ?? 'none',
    reason: best[0]?.reason ?? 'The request asks for nothing that a skill covers.',
    matches: best.map((candidate) => matchOf(candidate, request, now)),
  };
}

/** The best few skills, best first, each with its own verdict. */
export function candidatesFor(request: string, layer: Layer): Candidate[] {
  const query = queryOf(request);
  const keywords = keywordsIn(query, layer);
  const odds = search(query, layer);
  const shortlist = [...new Set([...keywords.keys(), ...odds.keys()])].map((number) => ({
    number,
    card: layer.card(number),
    keyword: keywords.get(number),
    words: odds.get(number) ?? 0,
  }));
  const rivals = shortlist.map(({ card }) => card.examples);
  const nearnessTo = nearnessAmong(rivals, query);
  const candidates = shortlist.map((found) => {
    const signs = { ...found, near: nearnessTo(found.card.examples) };
    return { ...signs, ...verdictOn(signs) };
  });
  return candidates.sort(bestFirst).slice(0, MOST_MATCHES);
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
    b.confidence - a.confidence ||
    b.words - a.words
  );
}

/** A keyword outranks text, and advice does not displace the work that was asked for. */
function standing({ decision, keyword, card }: Candidate): number {
  if (decision === 'none') return 0;
  const isAdvice = card.skill.kind === 'pitfall' || card.skill.kind === 'preference';
  return (isAdvice ? 1 : 3) + (keyword ? 1 : 0);
}

function matchOf({ card, confidence }: Candidate, request: string, now: Date): Match {
  const { skill, procedure } = card;
  const match = { ...skill, score: Math.round(1000 * confidence) / 1000 };
  if (skill.kind !== 'routine' || !procedure) return match;
  return { ...match, plan: planOf(procedure, endsOf(request), now) };
}
