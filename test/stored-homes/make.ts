// Makes the stored home of the present format. See "Stored homes" in docs/recovery.md.
import { execFile, execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import Database from 'better-sqlite3';
import { create } from 'tar';
import { expect, test } from 'vitest';
import { call } from '../support/agent.ts';
import { EXAMPLES } from '../support/cli.ts';
import { PREVIEW, previews, serveCurator } from '../support/curator.ts';
import { holdsText, refund, skillFile, writeFiles } from '../support/library.ts';
import { serveModel } from '../support/model-server.ts';
import { scratch } from '../support/scratch.ts';
import {
  CONFIG,
  CUSTOMER,
  contentsOf,
  fileOf,
  MADE_IN,
  NOW,
  openIn,
  unpack,
} from './stored-home.ts';

const REPOSITORY = dirname(EXAMPLES);
const HISTORY = ['claude-code', 'codex'].map((host) => `/opt/wonted/examples/${host}`);
const REMINDER = `description: Drafts the reminder for the weekly meeting.
triggers: {times: [cron: 0 8 * * MON]}
steps:
  - output: Meeting at ten.
  - {id: clear, run: rm -f agenda.txt}
`;

/** Runs Node where no path is one of this machine. */
function demoMachine(user, team) {
  const mounts = [
    ['--dev-bind', '/', '/', '--tmpfs', '/home', '--tmpfs', '/opt', '--chdir', MADE_IN],
    ['--bind', user, MADE_IN, '--ro-bind', team, '/opt/team'],
    ['--ro-bind', REPOSITORY, '/opt/wonted', '--ro-bind', process.execPath, '/opt/node'],
  ].flat();
  async function node(args, variables = {}, input = '') {
    const env = { PATH: '/usr/bin:/bin', HOME: MADE_IN, TZ: 'UTC', WONTED_NOW: NOW, ...variables };
    const running = promisify(execFile)('bwrap', [...mounts, '/opt/node', ...args], { env });
    running.child.stdin.end(input);
    return (await running).stdout;
  }
  const cli = (args, ...rest) => node(['/opt/wonted/dist/cli.cjs', ...args], ...rest);
  const wonted = async (args, variables?) => JSON.parse(await cli([...args, '--json'], variables));
  return { node, cli, wonted };
}

function newTeam() {
  const team = writeFiles(scratch(), { 'ship/SKILL.md': skillFile('ship', 'Ships a release.') });
  const identity = ['-c', 'user.name=maintainer', '-c', 'user.email=maintainer@example.com'];
  for (const args of ['init --initial-branch=main', 'add --all', 'commit --message=Start']) {
    execFileSync('git', [...identity, ...args.split(' ')], { cwd: team });
  }
  return team;
}

async function fillLibrary({ wonted }, user) {
  await wonted(['learn', ...HISTORY]);
  await wonted(['forget', '--project', 'storefront', '--before', '2026-03-03', '--yes']);
  await wonted(['add', '/opt/wonted/examples/skills', `${MADE_IN}/own`]);
  await wonted(['team', 'join', '/opt/team', '--yes']);
  appendFileSync(join(user, '.wonted/skills/ship/SKILL.md'), 'Tell support first.\n');
  await wonted(['show', 'ship']);
  await wonted(['note', 'ship', '周五不发布。']);
  await wonted(['feedback', 'ship', 'accept', '--request', 'ship it']);
  await wonted(['pin', 'ship']);
  await wonted(['archive', 'meeting-minutes']);
  await wonted(['profile', 'set', 'tone', 'plain']);
  await wonted(['config', 'retention-days', '3650']);
  await wonted(['config', 'experiment', 'ship']);
  await wonted(['config', 'notify-command', '/bin/true']);
  await wonted(['token', 'create', 'help-desk']);
  const granting = ['--yes', '--later', '--unattended', '--grant', 'clear'];
  await wonted(['run', 'reminder', ...granting], { WONTED_NOW: '2026-03-15T09:00Z' });
  await wonted(['tick'], { WONTED_NOW: '2026-03-16T08:05Z' });
}

async function useHooks({ cli, wonted }) {
  const prompt = (session_id) => {
    const event = { hook_event_name: 'UserPromptSubmit', session_id, cwd: MADE_IN };
    return cli(['hook', 'claude-code'], {}, JSON.stringify({ ...event, prompt: 'ship a release' }));
  };
  for (const session of ['one', 'two', 'three', 'four']) await prompt(session);
  await wonted(['learn']);
  await wonted(['install', '--yes']);
  await prompt('five');
}

async function useModels({ wonted }) {
  // The examples hold no work whose outcome is left for the judge to find.
  await wonted(['learn', previews(6).folder]);
  await wonted(['curator', 'run', '--max-calls', '10'], (await serveCurator([[PREVIEW]])).env);
  const lesson = call('remember', { for: 'project', text: 'The agenda is in agenda.txt.' });
  const { env } = await serveModel([lesson, 'It is in agenda.txt.']);
  await wonted(['agent', 'Where is the agenda?', '--cwd', `${MADE_IN}/own`], env);
  await wonted(['add', `${MADE_IN}/own`], { ...env, WONTED_EMBEDDER: env.WONTED_MODEL });
}

const serveCustomer = ({ node }) =>
  node([
    '--input-type=module',
    '--eval',
    `const wonted = await (await import('/opt/wonted/dist/index.js')).open();
     const customer = wonted.forUser('${CUSTOMER}');
     const [last, ...earlier] = ${JSON.stringify([1, 2, 3, 4, 5, 6].map(refund))};
     for (const conversation of earlier) await customer.record(conversation);
     await customer.learn();
     await customer.record(last);
     await wonted.close();`,
  ]);

/** Checks that no table is empty, and returns the name of the last migration. */
function formatOf(path) {
  const db = new Database(path).exec('vacuum');
  const all = (query) => db.prepare(query).pluck().all();
  const tables = all("select name from sqlite_master where type = 'table'");
  expect(tables.filter((table) => all(`select 1 from ${table}`).length === 0)).toEqual([]);
  const [format] = all('select max(name) from migrations');
  db.close();
  return format;
}

test('stores a home of the present format', async () => {
  const files = { [CONFIG.path]: CONFIG.text, 'own/reminder/wonted.yaml': REMINDER };
  const user = writeFiles(scratch(), files);
  const machine = demoMachine(user, newTeam());
  await fillLibrary(machine, user);
  await useModels(machine);
  await useHooks(machine);
  await serveCustomer(machine);

  const format = formatOf(join(user, '.wonted/wonted.db'));
  const traces = [REPOSITORY, tmpdir(), process.execPath];
  expect(traces.filter((text) => holdsText(user, text))).toEqual([]);

  const file = fileOf(format, 'home.tar.gz');
  mkdirSync(dirname(file), { recursive: true });
  await create({ file, cwd: user, gzip: { level: 9 }, portable: true }, readdirSync(user));
  const contents = await contentsOf(await openIn(unpack(format)));
  writeFileSync(fileOf(format, 'contents.json'), JSON.stringify(contents, null, 2));
  execFileSync('npx', ['biome', 'format', '--write', dirname(file)]);
});
