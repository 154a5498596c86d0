import { type Command, isUtility } from '../actions/command.ts';
import { signatureOf } from '../actions/errors.ts';
import type { History } from '../actions/trace.ts';
import { isOneOff } from '../actions/values.ts';
import { sessionsOf } from '../evidence.ts';
import { count, groupBy, groupByEach, maxBy, prevailing, share, unique } from '../tally.ts';
import { type Attempt, attemptsOf, wentWrong } from './attempts.ts';
import { formOf, type Recovery, type Remedy, recoveriesOf, remedyWord } from './recoveries.ts';

export interface Pitfall extends Remedy {
  recoveries: Recovery[];
  /** Every failure of this kind, also where the agent gave up. */
  failures: Attempt[];
  /** The signature of the error, where it is much the same each time. */
  error?: string;
  /** That error, as it may stand in a skill. */
  quote?: string;
  /** The failing form hardly ever works, so it is best not tried. */
  alwaysFails: boolean;
  /** The failing form has come to work. */
  lapsed: boolean;
}

const FEWEST_SESSIONS = 2;
const ALWAYS = 0.7;
/** A command that is run just as much when nothing has failed is no remedy. */
const LEAST_REMEDIAL = 0.3;
/** A pitfall lapses once it has stayed away for this many times its usual interval. */
const QUIET_INTERVALS = 5;

const REWROTE = /were modified|reformatted|\bfix(ed|ing) /i;

export const pitfallKey = ({ kind, subject, word }: Remedy) => `pitfall:${subject}:${kind}:${word}`;

/** Failures that recur with the same remedy. Each failure is explained once, by the best one. */
export function findPitfalls(history: History): Pitfall[] {
  const episodes = attemptsOf(history);
  const groups = [...groupBy(episodes.flatMap(recoveriesOf), pitfallKey).values()].filter(
    (recoveries) => sessionsOf(recoveries) >= FEWEST_SESSIONS,
  );
  const byKey = groupByEach(episodes.flat(), ({ commands }) => new Set(commands.flatMap(namesOf)));
  const usesOf = (name: string) => byKey.get(name) ?? [];
  const usesOfRemedy = ({ word, recoveries: [first] }: Pitfall) =>
    usesOf(first?.fix.key ?? '').filter(({ commands }) =>
      commands.some((it) => remedyWord(it) === word),
    );

  const theories = groups
    .flatMap((recoveries) => pitfallOf(recoveries, usesOf) ?? [])
    .filter((pitfall) => isSound(pitfall, pitfall.kind === 'run' ? usesOfRemedy(pitfall) : []))
    .sort((a, b) => strengthOf(b) - strengthOf(a));

  const explained = new Set<Attempt>();
  return theories.filter(({ recoveries, failures, alwaysFails }) => {
    const fresh = recoveries.filter(({ failure }) => !explained.has(failure));
    if (sessionsOf(fresh) < FEWEST_SESSIONS || fresh.length < recoveries.length / 2) return false;
    for (const { failure } of recoveries) explained.add(failure);
    if (alwaysFails) for (const failure of failures) explained.add(failure);
    return true;
  });
}

const namesOf = ({ key, lead, wrapper }: Command) => [key, lead, ...wrapper.slice(0, 1)];

function hasFailingForm({ kind, subject, word }: Remedy, command: Command): boolean {
  if (!namesOf(command).includes(subject)) return false;
  if (kind === 'move') return (command.folder ?? '.') !== word;
  return kind === 'run' || formOf(command).includes(word) === (kind === 'drop');
}

function pitfallOf(all: Recovery[], usesOf: (name: string) => Attempt[]): Pitfall | undefined {
  const recoveries = [...new Map(all.map((recovery) => [recovery.failure, recovery])).values()];
  const [first] = recoveries;
  if (!first) return undefined;
  const remedy = { kind: first.kind, subject: first.subject, word: first.word };
  const isFailing = (command: Command) => hasFailingForm(remedy, command);
  const uses = usesOf(remedy.subject).filter((use) => use.commands.some(isFailing));

  const errorIn = ({ error }: Attempt) => error && signatureOf(error);
  const byError = groupBy(recoveries, ({ failure }) => errorIn(failure));
  const [commonest, having = []] = maxBy(byError, ([, group]) => sessionsOf(group)) ?? [];
  const error =
    sessionsOf(having) >= Math.max(2, sessionsOf(recoveries) / 3) ? commonest : undefined;

  // Only the last command of a line is sure to have set its exit code.
  const worked = (use: Attempt) =>
    use.call.status === 'ok' && !wentWrong(use) && use.commands.slice(-1).some(isFailing);
  // A command that prints a log shows errors that are not its own.
  const broke = (use: Attempt) =>
    use.failed || (use.error !== undefined && byError.has(errorIn(use)));
  const decided = uses.filter((use) => broke(use) || worked(use) || use.commands.length === 1);
  const alwaysFails =
    remedy.kind !== 'run' && share(decided, broke) >= ALWAYS && share(uses, broke) >= 0.4;
  const recovered = new Set(recoveries.map(({ failure }) => failure));
  const failures = uses.filter(
    (use) => recovered.has(use) || (alwaysFails ? broke(use) : error && errorIn(use) === error),
  );
  const quote = error && quoteOf(remedy, having);
  const lapsed = hasLapsed(uses, failures, worked);
  return { ...remedy, recoveries, failures, error, quote, alwaysFails, lapsed };
}

/** A check prints all sorts of things, so only the line that opens its output is quoted. */
function quoteOf({ kind }: Remedy, alike: Recovery[]): string | undefined {
  const lines = alike.flatMap(({ failure }) => failure.error ?? []);
  const isTelling = ({ failure: { call, error = '' } }: Recovery) =>
    call.output.split('\n', 2).join('\n').includes(error);
  if (kind === 'run' && share(alike, isTelling) < 0.5) return undefined;
  const line = prevailing(lines, 0.5);
  return line && !isOneOff(line) ? line : signatureOf(lines[0] ?? '');
}

function hasLapsed(uses: Attempt[], failures: Attempt[], worked: (use: Attempt) => boolean) {
  const failed = new Set(failures);
  const last = uses.findLastIndex((use) => failed.has(use));
  const usualInterval = count(uses.slice(0, last), worked) / failures.length;
  return count(uses.slice(last), worked) > QUIET_INTERVALS * usualInterval;
}

function isSound(pitfall: Pitfall, remedyUses: Attempt[]): boolean {
  const { kind, subject, word, error, alwaysFails, recoveries } = pitfall;
  if (kind === 'run') {
    const isRemedial = recoveries.length >= LEAST_REMEDIAL * remedyUses.length;
    // Staging is no rarer after a failure, unless a hook has rewritten the files.
    const isRestaging =
      word === 'git add' &&
      share(recoveries, ({ failure }) => REWROTE.test(failure.call.output)) > 0.5;
    return (isRemedial || isRestaging) && share(recoveries, isCertain) >= 0.3;
  }
  const fixes = groupBy(recoveries, ({ failing, fix }) => fix.key === failing.key || fix.key);
  if (![...fixes.values()].some((group) => sessionsOf(group) >= FEWEST_SESSIONS)) return false;
  if (alwaysFails || kind === 'move') return error !== undefined;
  // A program that mostly works is not at fault, nor is a look that found nothing.
  const isMishap =
    word === subject || isUtility(subject) || sessionsOf(recoveries) <= FEWEST_SESSIONS;
  const isSameCommand = share(recoveries, ({ failing, fix }) => fix.key === failing.key) > 0.5;
  return error !== undefined && !isMishap && isSameCommand && share(recoveries, isCertain) > 0.5;
}

const isCertain = ({ failure }: Recovery) => failure.failed;

/** More sessions first. Between equals, the theory that the error itself points to. */
function strengthOf({ recoveries, failures, alwaysFails, error, word, subject }: Pitfall): number {
  const isNamed = [word, subject].some((it) => error?.includes(it.replace(/^-+/, '')));
  const alone = share(recoveries, ({ failure }) => unique(failure.commands).length === 1);
  const sessions = sessionsOf(alwaysFails ? failures : recoveries);
  return sessions + (alwaysFails ? 0.5 : 0) + (isNamed ? 0.25 : 0) + alone / 5;
}
