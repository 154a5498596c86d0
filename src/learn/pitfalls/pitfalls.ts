import { count, groupBy, groupByEach, share } from '../../text/tally.ts';
import { isUtility } from '../actions/command.ts';
import type { History } from '../actions/trace.ts';
import { sessionsOf } from '../evidence.ts';
import { type Attempt, attemptsOf, wentWrong } from './attempts.ts';
import { detoursOf, remedyWord } from './detours.ts';
import { isNamedIn, needs, pitfallKey, type Recovery, type Remedy, subjectsOf } from './remedy.ts';
import { retriesOf } from './retries.ts';
import { type TrackRecord, trackRecord } from './track-record.ts';

export interface Pitfall extends Remedy, TrackRecord {
  recoveries: Recovery[];
}

type AttemptsBySubject = Map<string, Attempt[]>;

/** Less than this is not even shown as a candidate. */
const FEWEST_SESSIONS = 2;
const LONGEST_RECOVERY = 12;
/** A command that is run just as much when nothing has failed is no remedy. */
const LEAST_REMEDIAL = 0.3;
const REWROTE = /were modified|reformatted|\bfix(ed|ing) /i;

/** Failures that recur with the same remedy. Each failure is explained once, by the best one. */
export function findPitfalls(history: History): Pitfall[] {
  const episodes = attemptsOf(history);
  const attempts = groupByEach(episodes.flat(), (it) => new Set(it.commands.flatMap(subjectsOf)));
  const candidates = [...groupBy(episodes.flatMap(recoveriesOf), pitfallKey).values()]
    .filter((recoveries) => sessionsOf(recoveries) >= FEWEST_SESSIONS)
    .flatMap((recoveries) => pitfallOf(recoveries, attempts) ?? [])
    .filter((it) => (it.kind === 'run' ? isSoundDetour(it, attempts) : isSoundRetry(it)))
    .sort((a, b) => strengthOf(b) - strengthOf(a));

  const explained = new Set<Attempt>();
  return candidates.filter(({ recoveries, failures, alwaysFails }) => {
    const fresh = recoveries.filter(({ failure }) => !explained.has(failure));
    if (sessionsOf(fresh) < FEWEST_SESSIONS || fresh.length < recoveries.length / 2) return false;
    for (const { failure } of recoveries) explained.add(failure);
    if (alwaysFails) for (const failure of failures) explained.add(failure);
    return true;
  });
}

/** Every way in which the failures of one episode may have been got past. */
function recoveriesOf(attempts: readonly Attempt[]): Recovery[] {
  return attempts.flatMap((failure, i) => {
    // When a `cd` fails, the commands after it never ran.
    if (!wentWrong(failure) || /^cd\b/.test(failure.error ?? '')) return [];
    // After an edit there is no telling what made a command pass.
    const later = attempts
      .slice(i + 1, i + 1 + LONGEST_RECOVERY)
      .filter(({ editsBefore }) => editsBefore === failure.editsBefore);
    return failure.commands.flatMap((failing) => {
      const suspect = { episode: failure.episode, failure, failing };
      return [...retriesOf(suspect, later), ...detoursOf(suspect, later)];
    });
  });
}

function pitfallOf(all: Recovery[], attempts: AttemptsBySubject): Pitfall | undefined {
  const recoveries = [...new Map(all.map((recovery) => [recovery.failure, recovery])).values()];
  if (!recoveries[0]) return undefined;
  const { kind, subject, word } = recoveries[0];
  const remedy = { kind, subject, word };
  const hasFault = ({ commands }: Attempt) => commands.some((command) => needs(remedy, command));
  const tries = attempts.get(subject)?.filter(hasFault) ?? [];
  return { ...remedy, ...trackRecord(remedy, recoveries, tries), recoveries };
}

const failedForCertain = ({ failure }: Recovery) => failure.failed;
const isSameAction = ({ failing, fix }: Recovery) => fix.key === failing.key;

function isSoundDetour({ word, recoveries }: Pitfall, attempts: AttemptsBySubject): boolean {
  const hasRemedy = ({ commands }: Attempt) => commands.some((it) => remedyWord(it) === word);
  const uses = count(attempts.get(recoveries[0]?.fix.key ?? '') ?? [], hasRemedy);
  // Staging is no rarer after a failure, unless a hook has rewritten the files.
  const wasRewritten = ({ failure }: Recovery) => REWROTE.test(failure.call.output);
  const isRestaging = word === 'git add' && share(recoveries, wasRewritten) > 0.5;
  const isRemedial = isRestaging || recoveries.length >= LEAST_REMEDIAL * uses;
  return isRemedial && share(recoveries, failedForCertain) >= 0.3;
}

function isSoundRetry({ kind, subject, word, error, alwaysFails, recoveries }: Pitfall): boolean {
  const byFix = groupBy(recoveries, (it) => isSameAction(it) || it.fix.key);
  const fixRecurs = [...byFix.values()].some((group) => sessionsOf(group) >= FEWEST_SESSIONS);
  if (error === undefined || !fixRecurs) return false;
  if (alwaysFails || kind === 'move') return true;
  // A program that mostly works is not at fault, nor is a look that found nothing.
  if (word === subject || isUtility(subject)) return false;
  return (
    sessionsOf(recoveries) > FEWEST_SESSIONS &&
    share(recoveries, isSameAction) > 0.5 &&
    share(recoveries, failedForCertain) > 0.5
  );
}

/** More sessions first. The fractions only break ties, in favour of the plainer case. */
function strengthOf({ recoveries, failures, alwaysFails, error, word, subject }: Pitfall): number {
  const isNamed = isNamedIn(error, word) || isNamedIn(error, subject);
  const ranAlone = share(recoveries, ({ failure }) => failure.commands.length === 1);
  const sessions = sessionsOf(alwaysFails ? failures : recoveries);
  return sessions + Number(alwaysFails) / 2 + Number(isNamed) / 4 + ranAlone / 5;
}
