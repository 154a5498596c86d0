// Made-up Claude Code histories of a given number of sessions, in a few projects or in hundreds.
// Tool output is short, so that ten thousand sessions fit on any disk.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { seededRandom, shell, transcript } from '../../history.js';

/** Every history ends here, so that the clock can be set to just after it. */
export const END = Date.UTC(2026, 5, 1);
const HOUR_MS = 3_600_000;
const SESSION_GAP_MS = 2 * HOUR_MS;

const NOUNS = `order cart user token price stock route cache queue invoice report locale session
  ledger avatar coupon refund webhook tenant search upload banner parcel review`.split(/\s+/);
const VERBS = 'fix rename simplify document validate log paginate retry split cover'.split(' ');
const TOOLCHAINS = [
  { type: 'ts', lint: 'npm run lint -- --fix', test: 'npm test --', release: 'npm version patch' },
  { type: 'py', lint: 'ruff check --fix .', test: 'pytest -q -k', release: 'hatch version micro' },
  { type: 'go', lint: 'go vet ./...', test: 'go test ./... -run', release: 'goreleaser release' },
  { type: 'rs', lint: 'cargo clippy --fix', test: 'cargo test', release: 'cargo release patch' },
];

/** A history whose sessions are numbered from 0. The same options give the same sessions. */
export function historyOf({ folder, sessions, projects, seed, busiest = folderOf(0) }) {
  function sessionAt(number, { project, moreTurns = 0 } = {}) {
    const random = seededRandom(1 + ((seed * 7919 + number * 104_729) % 2_147_483_646));
    // The generator's first value is close to its seed.
    random.below(2);
    // A few projects get most of the work.
    const chosen = Math.floor(projects * (random.below(10_000) / 10_000) ** 2);
    const place = project ?? chosen;
    const tools = TOOLCHAINS[place % TOOLCHAINS.length];
    const count = 1 + random.below(3);
    const turns = Array.from({ length: count }, () => task(random, tools)).flat();
    for (let more = 0; more < moreTurns; more++) turns.push(change(random, tools));
    const start = END - (sessions - number) * SESSION_GAP_MS;
    const cwd = place === 0 ? busiest : folderOf(place);
    const path = join(folder, `app-${place}`, `session-${number}.jsonl`);
    return {
      path,
      cwd,
      turns,
      id: `session-${number}`,
      text: transcript(number, start, cwd, turns),
    };
  }

  function write(number, options) {
    const session = sessionAt(number, options);
    mkdirSync(dirname(session.path), { recursive: true });
    writeFileSync(session.path, session.text);
    return session;
  }

  function writeAll() {
    for (let number = 0; number < sessions; number++) write(number);
  }

  return { write, writeAll };
}

export const folderOf = (project) => `/home/user/code/app-${project}`;

function task(random, tools) {
  const work = change(random, tools);
  const sequel = random.below(10);
  if (sequel < 4) return [work, commit(random, work.request)];
  return sequel === 4 ? [work, release(tools)] : [work];
}

function change(random, tools) {
  const request = `${random.pick(VERBS)} the ${random.pick(NOUNS)} ${random.pick(NOUNS)} handling`;
  const calls = Array.from({ length: 2 + random.below(10) }, () => look(random, tools));
  if (random.below(8) === 0) {
    calls.push(
      { ...shell('python scripts/seed.py', 'python: command not found'), failed: true },
      shell('python3 scripts/seed.py', 'seeded'),
    );
  }
  const edit = { file_path: fileOf(random, tools), new_string: lines(random, 5) };
  calls.push(
    { name: 'Edit', input: edit, output: 'ok' },
    shell(tools.lint, 'clean'),
    shell(`${tools.test} ${random.pick(NOUNS)} 2>&1 | tail -40`, lines(random, 3)),
  );
  return { request, calls };
}

function commit(random, subject) {
  const calls = [
    shell('git status --short && git diff', lines(random, 5)),
    shell(`git add -A && git commit -m "chore: ${subject}"`, '1 file changed'),
    shell('git push', 'done'),
  ];
  return { request: random.pick(['commit and push', 'commit this', 'ok, push it']), calls };
}

function release(tools) {
  const calls = [tools.release, 'git push --follow-tags', 'gh release create --generate-notes'];
  return { request: 'cut a release', calls: calls.map((command) => shell(command, 'done')) };
}

function look(random, tools) {
  const output = lines(random, 1 + random.below(6));
  const [noun, file] = [random.pick(NOUNS), fileOf(random, tools)];
  const commands = [`grep -rn ${noun} src | head -50`, `sed -n 1,${random.below(300)}p ${file}`];
  if (random.below(3) === 0) return shell(random.pick(commands), output);
  return { name: 'Read', input: { file_path: file }, output };
}

const fileOf = ({ pick }, { type }) => `src/${pick(NOUNS)}/${pick(NOUNS)}.${type}`;

function lines({ pick, below }, count) {
  const line = () => `  ${pick(NOUNS)} = ${pick(NOUNS)}.get("id", ${below(1000)})`;
  return Array.from({ length: count }, line).join('\n');
}

/** What an application records of one customer: mostly questions, and now and then a refund. */
export function conversationOf(number, sessions, seed) {
  const random = seededRandom(1 + seed * 7919 + number * 104_729);
  random.below(2);
  const order = String(10_000 + random.below(90_000));
  const isRefund = random.below(4) === 0;
  const tools = isRefund ? ['find_order', 'refund_order', 'send_receipt'] : ['search_help'];
  const calls = tools.flatMap((name) => {
    const call = { name, arguments: JSON.stringify({ order }) };
    return [
      { role: 'assistant', tool_calls: [{ id: name, type: 'function', function: call }] },
      { role: 'tool', tool_call_id: name, content: lines(random, 2) },
    ];
  });
  const question = `what is the ${random.pick(NOUNS)} of my ${random.pick(NOUNS)}`;
  const request = { role: 'user', content: isRefund ? `refund order ${order}` : question };
  const at = new Date(END - (sessions - number) * SESSION_GAP_MS).toISOString();
  return { id: `chat-${number}`, at, messages: [request, ...calls], success: true };
}
