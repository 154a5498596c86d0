import type { Example } from '../../skill/proposal.ts';
import { maskPrivate } from '../../text/private.ts';
import { terms } from '../../text/tokens.ts';
import { wordsOfKey } from '../actions/roles.ts';
import type { Trace } from '../actions/trace.ts';
import { count, overlap, tally } from '../tally.ts';
import { cuesOf, type Requests } from './cues.ts';
import { type Pattern, stepsOf } from './pattern.ts';

const MOST_EXAMPLES = 60;
const LONGEST_EXAMPLE = 300;
const TYPICAL = 0.4;
const CLOSE_FIT = 0.8;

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

/** Where tools are all there is, the core counts only if the work around it fits as well. */
export function wasFollowed(pattern: Pattern, trace: Trace): boolean {
  return pattern.isToolWork ? fitOf(pattern, trace) >= CLOSE_FIT : trace.keys.has(pattern.core);
}

/** What the person said to get these runs. A run that nobody asked for gives nothing. */
export function asksOf(pattern: Pattern, runs: readonly Trace[], requests: Requests): Ask[] {
  const cues = new Set(cueTerms(pattern, runs, requests));
  const asks = runs.flatMap((trace) => {
    if (pattern.isToolWork) {
      return trace.asks[0] ? { text: trace.origin.request, trace } : [];
    }
    if (pattern.role === 'look' && !pattern.cue)
      return trace.asks[0] ? { text: openingOf(trace), trace } : [];
    const clause = trace.asks.find((ask) => ask.terms.some((term) => cues.has(term)));
    return clause && terms(clause.text).length <= 12 ? { text: clause.text, trace } : [];
  });
  return asks.slice(-MOST_EXAMPLES);
}

const openingOf = ({ asks }: Trace) =>
  asks
    .slice(0, 2)
    .map(({ text }) => text)
    .join(', ');

function cueTerms(pattern: Pattern, runs: readonly Trace[], requests: Requests): string[] {
  if (pattern.cue) return [pattern.cue];
  const named =
    pattern.role === 'check' || pattern.role === 'skill' ? stepsOf(pattern) : [pattern.core];
  const own = terms(named.flatMap(wordsOfKey).join(' '));
  const isOwnCue = (term: string) => {
    const asked = requests.byTerm.get(term) ?? [];
    return count(asked, (trace) => trace.keys.has(pattern.core)) >= asked.length / 3;
  };
  // Checks follow work on any subject, so a word that predicts them is a topic and no request.
  const isUnasked = pattern.role === 'check' || pattern.role === 'skill';
  return [...own.filter(isOwnCue), ...(isUnasked ? [] : cuesOf(pattern.core, runs, requests))];
}

/** Requests that have the usual words of `asks`, but after which something else was done. */
export function counterAsksOf(pattern: Pattern, asks: readonly Ask[], requests: Requests): Ask[] {
  const said = asks.map(({ text }) => new Set(terms(text)));
  const typical = tally(said.flatMap((set) => [...set]))
    .filter(([, times]) => times >= TYPICAL * asks.length)
    .map(([term]) => term);

  const alike = tally(typical.flatMap((term) => requests.byTerm.get(term) ?? []))
    .filter(([trace, shared]) => shared >= typical.length / 2 && !wasFollowed(pattern, trace))
    .slice(0, MOST_EXAMPLES)
    .map(([trace]) => trace);
  // The very same words led to the routine at other times, so they say nothing against it.
  const differs = ({ origin }: Trace) => {
    const words = new Set(terms(origin.request));
    return said.every((set) => overlap(set, words) < CLOSE_FIT);
  };
  return alike.filter(differs).map((trace) => ({ text: trace.origin.request, trace }));
}
