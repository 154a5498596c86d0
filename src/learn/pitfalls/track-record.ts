import { maskPrivate } from '../../text/private.ts';
import { count, groupBy, maxBy, prevailing, share } from '../../text/tally.ts';
import { signatureOf } from '../actions/errors.ts';
import { isOneOff } from '../actions/values.ts';
import { sessionsOf } from '../evidence.ts';
import { type Attempt, wentWrong } from './attempts.ts';
import { needs, type Recovery, type Remedy } from './remedy.ts';

/** How the failing form of a remedy has fared, over all the times that it was tried. */
export interface TrackRecord {
  /** Every failure of this kind, also where the agent gave up. */
  failures: Attempt[];
  /** The signature of the error, where it is much the same each time. */
  error?: string;
  /** That error, as it may stand in a skill. */
  quote?: string;
  /** It hardly ever works, so it is best not tried. */
  alwaysFails: boolean;
  /** It has come to work. */
  lapsed: boolean;
}

/** The share of tries that must fail: of those with a clear result, and of all. */
const ALWAYS = { decided: 0.7, all: 0.4 };
/** A pitfall lapses once it has stayed away for this many times its usual interval. */
const QUIET_INTERVALS = 5;

const errorIn = ({ error }: Attempt) => error && signatureOf(error);

/** `tries` are the attempts that had the failing form, in order. */
export function trackRecord(remedy: Remedy, recoveries: Recovery[], tries: Attempt[]): TrackRecord {
  const byError = groupBy(recoveries, ({ failure }) => errorIn(failure));
  const [commonest, alike = []] = maxBy(byError, ([, group]) => sessionsOf(group)) ?? [];
  const isSteady = sessionsOf(alike) >= Math.max(2, sessionsOf(recoveries) / 3);
  const error = isSteady ? commonest : undefined;

  // Only the last command of a line is sure to have set its exit code.
  const worked = (it: Attempt) =>
    it.call.status === 'ok' &&
    !wentWrong(it) &&
    it.commands.slice(-1).some((command) => needs(remedy, command));
  // A command that prints a log shows errors that are not its own.
  const broke = (it: Attempt) => it.failed || (it.error !== undefined && byError.has(errorIn(it)));
  const decided = tries.filter((it) => broke(it) || worked(it) || it.commands.length === 1);
  const alwaysFails =
    remedy.kind !== 'run' &&
    share(decided, broke) >= ALWAYS.decided &&
    share(tries, broke) >= ALWAYS.all;

  const recovered = new Set(recoveries.map(({ failure }) => failure));
  const isSameFailure = alwaysFails ? broke : (it: Attempt) => error && errorIn(it) === error;
  const failures = tries.filter((it) => recovered.has(it) || isSameFailure(it));
  const lapsed = hasLapsed(tries, new Set(failures), worked);
  return { failures, error, quote: error && quoteOf(remedy, alike), alwaysFails, lapsed };
}

function hasLapsed(tries: Attempt[], failures: Set<Attempt>, worked: (it: Attempt) => boolean) {
  const last = tries.findLastIndex((attempt) => failures.has(attempt));
  const usualInterval = count(tries.slice(0, last), worked) / failures.size;
  return count(tries.slice(last), worked) > QUIET_INTERVALS * usualInterval;
}

/** No real output has these, so a trigger leaves their place open. */
const MASK = /<(?:secret|email|phone|account|id)>/g;

/** A check prints all sorts of things, so only an error that opens its output is quoted. */
function quoteOf({ kind }: Remedy, alike: Recovery[]): string | undefined {
  const opensOutput = ({ failure: { call, error = '' } }: Recovery) =>
    call.output.split('\n', 2).join('\n').includes(error);
  if (kind === 'run' && share(alike, opensOutput) < 0.5) return undefined;
  const lines = alike.flatMap(({ failure }) => failure.error ?? []);
  const line = prevailing(lines, 0.5);
  if (line && !isOneOff(line)) return line;
  return signatureOf(maskPrivate(lines[0] ?? '').replace(MASK, '…'));
}
