// Recall over HTTP against an empty route of the same server. Usage: node bench/service.js [USERS]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { open } from '../dist/index.js';
import { seededRandom } from './history.js';
import { requestOf, sendAll } from './load.js';
import { median } from './process.js';
import { wordFrom, writeSkills } from './skills.js';

const TEAM_SKILLS = 1000;
const OWN_SKILLS = 3;
const USERS = 100;
const MOST_USERS = Number(process.argv[2] ?? 3000);
const REQUESTS = 5000;
const ROUNDS = 5;

const root = mkdtempSync(join(tmpdir(), 'wonted-bench-'));
const scratch = () => mkdtempSync(join(root, 'scratch-'));
const env = { HOME: root, USERPROFILE: root, WONTED_HOME: join(root, 'home') };
const random = seededRandom(7);
const megabytes = (bytes) => `${Math.round(bytes / 2 ** 20)} MB`;
const report = (label, figure) => console.log(`${label.padEnd(34)}${figure}`);

const wonted = await open({ env });
const { secret } = await wonted.tokens.create('bench', 'application');
const authorization = `Bearer ${secret}`;

async function addSkills(library, count, prefix) {
  const folder = scratch();
  const descriptions = writeSkills(folder, count, { prefix, random });
  await library.add([folder]);
  rmSync(folder, { recursive: true });
  return descriptions;
}

const teams = await addSkills(wonted.forTeam(), TEAM_SKILLS, 'skill');
/** The descriptions of each user's own skills. */
const users = [];

/** Each has skills of their own, and has judged one of the team's. */
async function growTo(count) {
  while (users.length < count) {
    const library = wonted.forUser(`application/bench/${users.length}`);
    users.push(await addSkills(library, OWN_SKILLS, 'own'));
    const judged = random.below(TEAM_SKILLS);
    await library.feedback(`skill-${judged}`, 'accept', { request: wordsAbout(teams[judged]) });
  }
}

/** From 6 to 20 words, half of them from the description if there is one. */
function wordsAbout(description) {
  const own = description?.split(' ');
  const word = (_, at) => (own && at % 2 === 0 ? random.pick(own) : wordFrom(random));
  return Array.from({ length: 6 + random.below(15) }, word).join(' ');
}

function recallOf(user, request) {
  const headers = { authorization, 'wonted-user': user, 'content-type': 'application/json' };
  return requestOf('POST /api/recall', headers, JSON.stringify({ request }));
}

/** A third are for a skill of the team's, a third for the user's own, and a third for none. */
function recallFor(user) {
  const subject = random.pick(random.pick([teams, users[user], [undefined]]));
  return recallOf(user, wordsAbout(subject));
}

const recalls = (length) => Array.from({ length }, (_, at) => recallFor(at % users.length));
const empties = Array(REQUESTS).fill(requestOf('GET /health'));
/** They cost all that a recall does, but the ranking and the matches. */
const blanks = Array.from({ length: REQUESTS }, (_, at) => recallOf(at % USERS, ''));

const args = ['dist/cli.cjs', 'serve', '--port', '0', '--rate', '1000000', '--json'];
const probe = ['--expose-gc', '--import', './bench/memory-probe.js'];
const stdio = ['ignore', 'pipe', 'inherit', 'ipc'];
const server = spawn(process.execPath, [...probe, ...args], { env, stdio });
process.on('exit', () => {
  server.kill('SIGKILL');
  rmSync(root, { recursive: true, force: true });
});
const { url } = JSON.parse((await once(server.stdout, 'data'))[0]);

async function metric(name) {
  // A connection that was kept would time out unnoticed while users are added.
  const headers = { authorization, connection: 'close' };
  const text = await (await fetch(`${url}/metrics`, { headers })).text();
  return Number(new RegExp(`^${name} (.+)$`, 'm').exec(text)[1]);
}

/** Of each request, in microseconds. */
async function costOf(requests) {
  const [cpu, start] = [await metric('process_cpu_seconds_total'), performance.now()];
  await sendAll(url, requests);
  const wall = (1e3 * (performance.now() - start)) / requests.length;
  const spent = (await metric('process_cpu_seconds_total')) - cpu;
  return { wall, cpu: (1e6 * spent) / requests.length };
}

function rateOf(pairs, measure) {
  const ratio = median(pairs.map(([recall, empty]) => empty[measure] / recall[measure]));
  const times = [0, 1].map((side) => median(pairs.map((pair) => pair[side][measure])).toFixed(0));
  return `${ratio.toFixed(2)} (${times.join(' against ')} µs)`;
}

async function benchRate() {
  const rounds = [];
  // The first two warm up.
  for (let round = -2; round < ROUNDS; round++) {
    const costs = [await costOf(recalls(REQUESTS)), await costOf(blanks), await costOf(empties)];
    if (round >= 0) rounds.push(costs);
  }
  for (const [side, label] of ['recall', 'blank recall'].entries()) {
    const pairs = rounds.map((costs) => [costs[side], costs.at(-1)]);
    report(
      `rate of ${label} / empty`,
      `wall ${rateOf(pairs, 'wall')}, CPU ${rateOf(pairs, 'cpu')}`,
    );
  }
}

/** The users ask in turn, which is the worst order for a cache. */
async function benchMemory() {
  const { cpu } = await costOf(recalls(Math.max(REQUESTS, users.length)));
  const resident = await metric('process_resident_memory_bytes');
  server.send('collect');
  const [{ heapUsed, external }] = await once(server, 'message');
  const memory = `${megabytes(resident)} resident, ${megabytes(heapUsed + external)} in use`;
  const files = `/proc/${server.pid}/fd`;
  const opened = existsSync(files) ? `, ${readdirSync(files).length} open files` : '';
  report(`server with ${users.length} users`, `${memory}${opened}, CPU ${cpu.toFixed(0)} µs`);
}

await growTo(USERS);
await benchRate();
await benchMemory();
for (const count of [500, 1000, 3000, 10_000].filter((it) => it <= MOST_USERS)) {
  await growTo(count);
  await benchMemory();
}
await wonted.close();
process.exit();
