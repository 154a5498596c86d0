// A made-up Claude Code history of realistic shape: mostly tool output, with a few habits in it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SESSIONS_PER_DAY = 3;
const PROJECTS = ['billing', 'catalog', 'gateway'];
const NOUNS = 'order cart user token price stock route cache queue invoice report locale'.split(
  ' ',
);
const VERBS = 'fix rename speed-up document simplify validate log paginate'.split(' ');

/** Writes sessions until they hold this many bytes. The same size gives the same files. */
export function writeHistory(folder, bytes) {
  const random = seededRandom();
  for (let session = 0, written = 0; written < bytes; session++) {
    const project = random.pick(PROJECTS);
    const episodes = Array.from({ length: 1 + random.below(4) }, () => task(random)).flat();
    const text = transcript(session, `/home/user/code/${project}`, episodes);
    mkdirSync(join(folder, project), { recursive: true });
    writeFileSync(join(folder, project, `session-${session}.jsonl`), text);
    written += text.length;
  }
}

/** A change to the code, which is often followed by a request to commit it. */
function task(random) {
  const request = `${random.pick(VERBS)} the ${random.pick(NOUNS)} ${random.pick(NOUNS)} handling`;
  const calls = Array.from({ length: 4 + random.below(20) }, () => exploration(random));
  if (random.below(6) === 0) {
    calls.push(
      { ...shell('python scripts/seed.py', 'python: command not found'), failed: true },
      shell('python3 scripts/seed.py', 'seeded'),
    );
  }
  calls.push(
    {
      name: 'Edit',
      input: { file_path: path(random), new_string: code(random, 20) },
      output: 'ok',
    },
    shell('npm run lint -- --fix', 'clean'),
    shell(`npm test -- ${random.pick(NOUNS)} 2>&1 | tail -40`, code(random, 40)),
  );
  const commit = [
    shell('git status --short && git diff', code(random, 80)),
    shell(`git add -A && git commit -m "chore: ${request}"`, '1 file changed'),
    shell('git push', 'done'),
  ];
  const change = { request, calls };
  return random.below(2) ? [change] : [change, { request: 'commit and push', calls: commit }];
}

function exploration(random) {
  const output = code(random, 10 + random.below(200));
  if (random.below(3) === 0) return shell(`grep -rn ${random.pick(NOUNS)} src | head -200`, output);
  return { name: 'Read', input: { file_path: path(random) }, output };
}

const shell = (command, output) => ({ name: 'Bash', input: { command }, output });

const path = ({ pick }) => `src/${pick(NOUNS)}/${pick(NOUNS)}.ts`;

function code({ pick, below }, lines) {
  const line = () => `  const ${pick(NOUNS)} = await ${pick(NOUNS)}.get("id", ${below(1000)});`;
  return Array.from({ length: lines }, line).join('\n');
}

function transcript(session, cwd, episodes) {
  const sessionId = `session-${session}`;
  const start = Date.UTC(2025, 0, 1 + Math.floor(session / SESSIONS_PER_DAY), 9);
  const lines = [];
  function write(type, content, more) {
    const timestamp = new Date(start + lines.length * 5000).toISOString();
    const uuid = `${sessionId}-${lines.length}`;
    const message = { role: type, content };
    lines.push(JSON.stringify({ cwd, sessionId, type, message, uuid, timestamp, ...more }));
  }

  for (const { request, calls } of episodes) {
    write('user', request);
    for (const { name, input, output, failed } of calls) {
      const id = `${sessionId}-call-${lines.length}`;
      const result = { type: 'tool_result', tool_use_id: id, content: output, is_error: failed };
      write('assistant', [{ type: 'tool_use', id, name, input }]);
      // The host logs every output twice.
      write('user', [result], { toolUseResult: { stdout: output } });
    }
    write('assistant', [{ type: 'text', text: `Done: ${request}.` }]);
  }
  return `${lines.join('\n')}\n`;
}

/** The Park-Miller generator. */
function seededRandom() {
  let state = 1;
  function below(limit) {
    state = (state * 48271) % 2147483647;
    return state % limit;
  }
  return { below, pick: (items) => items[below(items.length)] };
}
