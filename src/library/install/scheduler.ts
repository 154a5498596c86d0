import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { UserPlaces } from '../../hosts/host.ts';
import { quoted } from '../../skill/command-text.ts';
import { WontedError } from '../../text/error.ts';
import { contentId } from '../../text/hash.ts';
import { saveFile } from '../disk.ts';
import { timedEntries } from '../offers/agenda.ts';
import { indexFolder, type Workspace } from '../workspace.ts';
import { commandOf } from './machine.ts';
import { hostsFolder } from './manifest.ts';
import type { SchedulerChange } from './report.ts';

const MINUTES = 10;
const IS_WINDOWS = process.platform === 'win32';

/** While this file is not there, the system's scheduler is not even read. */
const recordOf = (workspace: Workspace) => join(hostsFolder(workspace), 'scheduler.txt');
/** Tells this home's entry from all others. */
const nameOf = ({ folder }: Workspace) => `wonted-${contentId(folder).slice(0, 8)}`;

export function entryToAdd(workspace: Workspace, user: UserPlaces): SchedulerChange {
  const words = commandOf(workspace, user, 'tick');
  if (IS_WINDOWS) return { action: 'add', entry: words.map((word) => `"${word}"`).join(' ') };
  // Without the session's bus, a notification from cron reaches no desktop.
  const bus = user.env.DBUS_SESSION_BUS_ADDRESS;
  const line = [...(bus ? ['env', `DBUS_SESSION_BUS_ADDRESS=${bus}`] : []), ...words]
    .map(quoted)
    .join(' ');
  if (/[%\n]/.test(line)) {
    throw new WontedError(
      'bad-setting',
      `cron cannot run a command with % or a line break: ${line}`,
    );
  }
  return { action: 'add', entry: `*/${MINUTES} * * * * ${line} >/dev/null # ${nameOf(workspace)}` };
}

export function entryToRemove(workspace: Workspace): SchedulerChange | undefined {
  return existsSync(recordOf(workspace))
    ? { action: 'remove', entry: nameOf(workspace) }
    : undefined;
}

export function unscheduledSkills(workspace: Workspace): string[] {
  if (existsSync(recordOf(workspace))) return [];
  return timedEntries(indexFolder(workspace))?.map(({ skill }) => skill.name) ?? [];
}

export function changeScheduler(
  workspace: Workspace,
  { env }: UserPlaces,
  { action, entry }: SchedulerChange,
): void {
  const wanted = action === 'add' ? entry : undefined;
  const record = recordOf(workspace);
  const isNew = !existsSync(record);
  // The record comes first and goes last, so that no crash leaves an entry that nobody knows of.
  if (wanted) saveFile(record, `${wanted}\n`);
  try {
    (IS_WINDOWS ? setTask : setCronLine)(nameOf(workspace), wanted, env);
  } catch (error) {
    if (isNew) rmSync(record);
    throw error;
  }
  if (!wanted) rmSync(record);
}

function setCronLine(name: string, entry: string | undefined, env: UserPlaces['env']): void {
  // Latin-1 carries every byte of the user's own lines through unchanged.
  const options = { env: { ...env, LC_ALL: 'C' }, encoding: 'latin1' } as const;
  const listing = spawnSync('crontab', ['-l'], options);
  // A table that could not be read must not be taken for an empty one, and replaced.
  if (!/no crontab|no such file/i.test(listing.stderr ?? '')) check('crontab', listing);

  const lines = listing.stdout.split('\n').filter((line) => !line.endsWith(`# ${name}`));
  if (lines.at(-1) === '') lines.pop();
  const theirs = Buffer.from(lines.map((line) => `${line}\n`).join(''), 'latin1');
  const input = Buffer.concat([theirs, Buffer.from(entry ? `${entry}\n` : '')]);
  check('crontab', spawnSync('crontab', ['-'], { ...options, input }));
}

function setTask(name: string, entry: string | undefined, env: UserPlaces['env']): void {
  const schtasks = (...args: string[]) =>
    spawnSync('schtasks', [...args, '/TN', name], { env, encoding: 'utf8' });
  const create = ['/Create', '/F', '/SC', 'MINUTE', '/MO', `${MINUTES}`, '/TR'];
  if (entry) check('schtasks', schtasks(...create, entry));
  else if (schtasks('/Query').status === 0) check('schtasks', schtasks('/Delete', '/F'));
}

function check(program: string, { status, error, stderr }: SpawnSyncReturns<string>): void {
  if (status !== 0) throw new Error(`${program} failed: ${error?.message ?? stderr.trim()}`);
}
