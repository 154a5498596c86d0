import type { Example } from '../../skill/proposal.ts';
import { maskPrivate } from '../../text/private.ts';
import { count, overlap, tally } from '../../text/tally.ts';
import { terms } from '../../text/tokens.ts';
import type { Trace } from '../actions/trace.ts';
import { askingTerms } from './asking-terms.ts';
import type { Requests } from './cues.ts';
import { type Sequence, wasFollowed } from './order.ts';
import type { Pattern } from './pattern.ts';

const MOST_EXAMPLES = 60;
const LONGEST_EXAMPLE = 300;
const MOST_TERMS = 12;
const SAME_WORDS = 0.8;

/** A request, or the part of it that asks for a routine. */
export interface Ask {
  text: string;
  trace: Trace;
}

export const exampleOf = ({ text, trace }: Ask): Example => ({
  text: maskPrivate(text).slice(0, LONGEST_EXAMPLE),
  episode: trace.origin.id,
});

/** How well a pattern's steps match all that was done in a trace, from 0 to 1. */
export function fitOf(pattern: Pattern, trace: Trace): number {
  if (!trace.keys.has(pattern.core)) return 0;
  const required = count(pattern.required, (key) => trace.keys.has(key));
  const optional = count(pattern.optional, (key) => trace.keys.has(key));
  return (2 * (required + optional)) / (pattern.required.length + optional + trace.keys.size);
}

/** The routine's actions and no others, though perhaps in another order or more often. */
const hasSameActions = ({ required, order }: Sequence, { keys }: Trace) =>
  required.every((key) => keys.has(key)) && [...keys].every((key) => order.includes(key));

/** The tools of an application are all that its agent does, so the whole request asks for them. */
function wholeRequest(pattern: Sequence, trace: Trace): string | undefined {
  const isThis = wasFollowed(pattern, trace) || hasSameActions(pattern, trace);
  return isThis && trace.asks.length > 0 ? trace.origin.request : undefined;
}

function opening({ asks }: Trace): string {
  const clauses = asks.slice(0, 2).map(({ text }) => text);
  return clauses.join(', ');
}

function clauseWith(cues: Set<string>, { asks }: Trace): string | undefined {
  const text = asks.find((ask) => ask.terms.some((term) => cues.has(term)))?.text;
  return text && terms(text).length <= MOST_TERMS ? text : undefined;
}

/** What the person said to get these runs. A run that nobody asked for gives nothing. */
export function asksOf(
  pattern: Sequence,
  runs: Trace[],
  requests: Requests,
  rivals: Pattern[],
): Ask[] {
  const cues = pattern.isToolWork ? undefined : askingTerms(pattern, runs, requests, rivals);
  function wordsFor(trace: Trace): string | undefined {
    if (!cues) return wholeRequest(pattern, trace);
    return pattern.role === 'look' && !pattern.cue ? opening(trace) : clauseWith(cues, trace);
  }
  const asks = runs.flatMap((trace) => {
    const text = wordsFor(trace);
    return text ? { text, trace } : [];
  });
  return asks.slice(-MOST_EXAMPLES);
}

/** The requests that are most like `asks`, but after which something else was done. */
export function counterAsksOf(pattern: Sequence, asks: readonly Ask[], requests: Requests): Ask[] {
  const said = asks.map(({ text }) => new Set(terms(text)));
  const weights = tally(said.flatMap((set) => [...set])).filter(([, times]) => times > 1);
  const likeness = new Map<Trace, number>();
  for (const [term, times] of weights) {
    for (const trace of requests.byTerm.get(term) ?? []) {
      likeness.set(trace, (likeness.get(trace) ?? 0) + times / Math.sqrt(trace.terms.size));
    }
  }
  // Where the very same words led to the routine at other times, they say nothing against it.
  const differs = ({ origin }: Trace) => {
    const words = new Set(terms(origin.request));
    return pattern.isToolWork || said.every((set) => overlap(set, words) < SAME_WORDS);
  };
  return [...likeness]
    .sort((a, b) => b[1] - a[1])
    .map(([trace]) => trace)
    .filter((trace) => !wasFollowed(pattern, trace) && !hasSameActions(pattern, trace))
    .slice(0, Math.min(MOST_EXAMPLES, 4 * asks.length))
    .filter(differs)
    .map((trace) => ({ text: trace.origin.request, trace }));
}
