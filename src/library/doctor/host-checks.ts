import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findHistoryFiles } from '../../hosts/find-history.ts';
import { parseOrUndefined } from '../../hosts/json.ts';
import { valueAt } from '../../hosts/setup/data.ts';
import type { HostFile, Switch } from '../../hosts/setup/declaration.ts';
import { readConfig } from '../install/read-config.ts';
import { dataIn } from '../install/texts.ts';
import { causeIn, commandWords, launchWords, listTools, run } from './programs.ts';
import { fault, note, ok, type Result } from './report.ts';
import type { Wiring } from './wiring.ts';

/** A check that has nothing to look at finds nothing. One that throws has found a fault. */
export const HOST_CHECKS: Record<string, (wiring: Wiring) => Result[] | Promise<Result[]>> = {
  config,
  node,
  hook,
  approval,
  mcp,
  history,
};

const OPEN_SQLITE = `require('module').createRequire(process.argv[1])('better-sqlite3')(':memory:');
console.log(process.version);`;

export const reinstall = ({ host }: Wiring) => `Run: wonted install --host ${host.name}`;

function config(wiring: Wiring): Result[] {
  const { gaps, setup } = wiring;
  if (gaps.length > 0) {
    return gaps.map(({ path, cause }) =>
      fault(`${path}: ${cause}`, `Mend it if it is broken. ${reinstall(wiring)}`),
    );
  }
  if (setup.hooksOff && isSet(wiring, setup.hooksOff)) {
    const { place, file } = setup.hooksOff;
    return [fault('All hooks are turned off.', `Remove ${place.join('.')} from its ${file}.`)];
  }
  return [ok("Wonted's entries are in place.")];
}

function node(wiring: Wiring): Result[] {
  const [first] = wiring.hooks;
  if (!first) return [];
  const [program = '', binary = ''] = commandWords(first);
  const gone = [program, binary].find((path) => !existsSync(path));
  if (gone !== undefined) return [fault(`${gone} no longer exists.`, reinstall(wiring))];
  try {
    const { stdout } = run([program, '-e', OPEN_SQLITE, binary], wiring.user);
    return [ok(`Node ${stdout.trim()} loads the SQLite module.`)];
  } catch {
    return [
      fault(`${program} cannot load the SQLite module, so nothing is learned.`, reinstall(wiring)),
    ];
  }
}

function hook(wiring: Wiring): Result[] {
  const { setup, user, hooks } = wiring;
  const probe = setup.probe({ session: 'doctor', cwd: user.home, prompt: 'Is Wonted working?' });
  const distinct = new Map(hooks.map(launchWords).map((words) => [words.join(' '), words]));
  return [...distinct.values()].map((words) => {
    const { stdout, stderr } = run(words, user, JSON.stringify(probe));
    const answers = parseOrUndefined(stdout) !== undefined && stdout.includes('<wonted');
    if (answers) return ok('It answers a probe.');
    const cause = causeIn(stderr) || 'it gave no context';
    return fault(`The probe failed: ${cause}`, 'Run wonted learn, then wonted install.');
  });
}

function approval(wiring: Wiring): Result[] {
  const { approval } = wiring.setup;
  if (!approval || wiring.hooks.length === 0) return [];
  if (approval.waiver && isSet(wiring, approval.waiver)) return [ok('It accepts every hook.')];
  const record = dataOf(wiring, approval);
  const waiting = wiring.hooks.filter((found) => !approval.isGiven(record, found));
  if (waiting.length === 0) return [ok('An approval is on record for each hook.')];
  const events = waiting.map(({ place }) => place[1]).join(', ');
  return [fault(`Skipped until you approve them: ${events}.`, approval.how)];
}

async function mcp({ server, user }: Wiring): Promise<Result[]> {
  if (!server) return [];
  const tools = await listTools(server, user);
  if (tools.length === 0) throw new Error('it lists no tools');
  return [ok(`The server lists ${tools.join(', ')}.`)];
}

function history({ host, user }: Wiring): Result[] {
  const paths = host.historyPaths(user);
  const { files, problems } = findHistoryFiles(paths.filter((path) => existsSync(path)));
  if (problems.length > 0) {
    return problems.map(({ path, cause }) => fault(`${path}: ${cause}`, 'Make it readable.'));
  }
  if (files.length > 0) return [ok(`Files found: ${files.length}.`)];
  return [note('None was found.', `Use ${host.title} once.`)];
}

function dataOf({ host, user }: Wiring, { file, format }: HostFile): unknown {
  return dataIn(readConfig(join(host.folder(user), file)), format);
}

const isSet = (wiring: Wiring, it: Switch) => valueAt(dataOf(wiring, it), it.place) === it.value;
