import type { Example } from '../../skill/proposal.ts';
import { maskPrivate } from '../../text/private.ts';
import { terms } from '../../text/tokens.ts';
import { wordsOfKey } from '../actions/roles.ts';
import type { Trace } from '../actions/trace.ts';
import { count, maxBy, overlap, tally } from '../tally.ts';
import { cuesOf, type Requests } from './cues.ts';
import { type Sequence, wasFollowed } from './order.ts';
import { type Pattern, stepsOf } from './pattern.ts';

const MOST_EXAMPLES = 60;
const LONGEST_EXAMPLE = 300;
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

/** The same actions by a longer road: the request was for this routine, even if the plan is off. */
const hasSameActions = ({ required, order }: Sequence, { keys }: Trace) =>
  required.every((key) => keys.has(key)) && [...keys].every((key) => order.includes(key));

/** What the person said to get these runs. A run that nobody asked for gives nothing. */
export function asksOf(
  pattern: Sequence,
  runs: readonly Trace[],
  requests: Requests,
  rivals: Pattern[],
): Ask[] {
  const cues = new Set([...cueTerms(pattern, runs, requests, rivals), ...formulas(pattern, runs)]);
  const asks = runs.flatMap((trace) => {
    if (pattern.isToolWork) {
      return trace.asks[0] && (wasFollowed(pattern, trace) || hasSameActions(pattern, trace))
        ? { text: trace.origin.request, trace }
        : [];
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

/** The same few words that led here, with no other work, time after time. */
function formulas({ role }: Pattern, runs: readonly Trace[]): string[] {
  const bare = runs.filter(
    ({ code, asks }) => role === 'effect' && !code.length && asks.length === 1,
  );
  const wordings = tally(bare.map(({ asks }) => asks[0]?.terms.at(-1) ?? ''));
  return wordings.flatMap(([ending, times]) => (times >= runs.length / 2 ? ending : []));
}

function cueTerms(
  pattern: Pattern,
  runs: readonly Trace[],
  requests: Requests,
  rivals: Pattern[],
): string[] {
  const { cue, core, role } = pattern;
  if (cue) return [cue];
  const named = role === 'check' || role === 'skill' ? stepsOf(pattern) : [core];
  const mostlyLeadsHere = (term: string) => {
    const asked = requests.byTerm.get(term) ?? [];
    return count(asked, (trace) => trace.keys.has(core)) >= asked.length / 3;
  };
  const own = named.flatMap(wordsOfKey);
  // Checks follow work on any subject, so only "run the tests" and its like ask for them.
  if (role === 'check') return terms(own.join(' ')).map((term) => `run ${term}`);
  const ownCues = terms(own.join(' ')).filter(mostlyLeadsHere);
  if (role !== 'effect') return ownCues;

  // "PR" leads to a commit too, but it belongs to the routine that it goes with most closely.
  const closeness = (term: string) => (rival: Pattern) =>
    count(rival.runs, (run) => run.terms.has(term)) ** 2 / rival.runs.length;
  const isOurs = (term: string) => maxBy(rivals, closeness(term))?.core === core;
  const ofLarger = new Set(
    rivals
      .filter((it) => it.core !== core && it.required.includes(core))
      .flatMap((it) => terms(it.core)),
  );
  return [
    ...ownCues,
    ...cuesOf(core, runs, requests).filter(
      (term) => isOurs(term) && !term.split(' ').some((it) => ofLarger.has(it)),
    ),
  ];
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
