import { count, maxBy, share, tally } from '../../text/tally.ts';
import { terms } from '../../text/tokens.ts';
import { wordsOfKey } from '../actions/roles.ts';
import type { Trace } from '../actions/trace.ts';
import { cuesOf, type Requests } from './cues.ts';
import { type Pattern, stepsOf } from './pattern.ts';

const termsOfKeys = (keys: string[]) => terms(keys.flatMap(wordsOfKey).join(' '));

/** The terms that mark a clause as a request for this routine, and not for one of its rivals. */
export function askingTerms(
  pattern: Pattern,
  runs: Trace[],
  requests: Requests,
  rivals: Pattern[],
): Set<string> {
  const { cue, core, role } = pattern;
  if (cue) return new Set([cue]);
  // Checks follow work on any subject, so only "run the tests" and its like ask for them.
  if (role === 'check') return new Set(termsOfKeys(stepsOf(pattern)).map((term) => `run ${term}`));

  const oftenLeadsHere = (term: string) =>
    share(requests.byTerm.get(term) ?? [], (trace) => trace.keys.has(core)) >= 1 / 3;
  const named = termsOfKeys(role === 'skill' ? stepsOf(pattern) : [core]).filter(oftenLeadsHere);
  if (role !== 'effect') return new Set(named);
  const learned = cuesOf(core, runs, requests).filter((term) => belongsTo(core, term, rivals));
  return new Set([...named, ...learned, ...setPhrases(runs)]);
}

/** "PR" leads to a commit too, but it goes more closely with a larger routine, or names one. */
function belongsTo(core: string, cue: string, rivals: Pattern[]): boolean {
  const closeness = ({ runs }: Pattern) =>
    count(runs, (run) => run.terms.has(cue)) ** 2 / runs.length;
  const larger = rivals.filter((rival) => rival.core !== core && rival.required.includes(core));
  const theirs = larger.flatMap((rival) => terms(rival.core));
  const namesLarger = cue.split(' ').some((term) => theirs.includes(term));
  return !namesLarger && maxBy(rivals, closeness)?.core === core;
}

/** The same few words that led here, with no other work, time after time. */
function setPhrases(runs: readonly Trace[]): string[] {
  const bare = runs.filter(({ code, asks }) => code.length === 0 && asks.length === 1);
  const endings = tally(bare.map(({ asks }) => asks[0]?.terms.at(-1) ?? ''));
  return endings.flatMap(([ending, times]) => (times >= runs.length / 2 ? ending : []));
}
