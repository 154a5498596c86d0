// A made-up Claude Code history with a few habits in it. Like real ones, it is mostly tool output
// and the host's own records, and holds about 50 calls in a megabyte.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SESSIONS_PER_DAY = 3;
const ENVELOPE = { isSidechain: false, userType: 'external', version: '2.1.0', gitBranch: 'main' };
const USAGE = { input_tokens: 3, cache_read_input_tokens: 48_000, output_tokens: 250 };
const THOUGHT = {
  type: 'thinking',
  thinking: 'Look first. '.repeat(40),
  signature: 'Eq'.repeat(400),
};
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
    const start = Date.UTC(2025, 0, 1 + Math.floor(session / SESSIONS_PER_DAY), 9);
    const text = transcript(session, start, `/home/user/code/${project}`, episodes);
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
  const output = code(random, 10 + random.below(300));
  if (random.below(3) === 0) return shell(`grep -rn ${random.pick(NOUNS)} src | head -200`, output);
  return { name: 'Read', input: { file_path: path(random) }, output };
}

export const shell = (command, output) => ({ name: 'Bash', input: { command }, output });

const path = ({ pick }) => `src/${pick(NOUNS)}/${pick(NOUNS)}.ts`;

function code({ pick, below }, lines) {
  const line = () => `  const ${pick(NOUNS)} = await ${pick(NOUNS)}.get("id", ${below(1000)});`;
  return Array.from({ length: lines }, line).join('\n');
}

export function transcript(session, start, cwd, episodes) {
  const sessionId = `session-${session}`;
  const lines = [];
  function write(type, fields) {
    const timestamp = new Date(start + lines.length * 5000).toISOString();
    const uuid = `${sessionId}-${lines.length}`;
    lines.push(JSON.stringify({ ...ENVELOPE, cwd, sessionId, type, ...fields, uuid, timestamp }));
  }
  const user = (content, more) => write('user', { message: { role: 'user', content }, ...more });
  const assistant = (block) =>
    write('assistant', { message: { role: 'assistant', content: [block], usage: USAGE } });

  for (const { request, calls } of episodes) {
    user(request);
    for (const { name, input, output, failed } of calls) {
      const id = `${sessionId}-call-${lines.length}`;
      const result = { type: 'tool_result', tool_use_id: id, content: output, is_error: failed };
      assistant(THOUGHT);
      assistant({ type: 'tool_use', id, name, input });
      // The host logs every output twice, and that of a command also while it runs.
      const data = { type: 'bash_progress', output, fullOutput: output };
      if (name === 'Bash') write('progress', { data, toolUseID: id });
      user([result], { toolUseResult: { stdout: output } });
    }
    assistant({ type: 'text', text: `Done: ${request}.` });
  }
  return `${lines.join('\n')}\n`;
}

/** The Park-Miller generator. */
export function seededRandom(seed = 1) {
  let state = seed;
  function below(limit) {
    state = (state * 48271) % 2147483647;
    return state % limit;
  }
  return { below, pick: (items) => items[below(items.length)] };
}
