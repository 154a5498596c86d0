// Times whole processes against a floor from the same run. Usage: npm run bench [-- HISTORY_FOLDER]
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { writeHistory } from './history.js';
import { median, timeNode } from './process.js';

const HISTORY_BYTES = 50e6;
const HOOK_LIBRARY_SIZE = 5234;
const SANDBOXED_COMMANDS = 50;
const RUN_STEPS = 100;
const RUNS = 5;
const HOOK_RUNS = 41;

const root = mkdtempSync(join(tmpdir(), 'wonted-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));
const scratch = () => mkdtempSync(join(root, 'scratch-'));

function node(args, home = root, input = '') {
  return timeNode(args, { env: { HOME: root, USERPROFILE: root, WONTED_HOME: home }, input });
}

const wonted = (home, ...args) => node(['dist/cli.cjs', ...args, '--json'], home);
const learn = (history, home = scratch()) => wonted(home, 'learn', history);
const report = (label, figure) => console.log(`${label.padEnd(34)}${figure}`);

/** Runs the two in turn, so that a busy moment slows both. The first pair is a warm-up. */
function compare(label, subject, floor, runs = RUNS) {
  const pairs = Array.from({ length: runs + 1 }, () => [subject(), floor()]).slice(1);
  report(label, `wall ${ratioOf(pairs, 'ms')}, CPU ${ratioOf(pairs, 'cpuMs')}`);
}

function ratioOf(pairs, measure) {
  const ratio = median(pairs.map(([subject, floor]) => subject[measure] / floor[measure]));
  const times = [0, 1].map((side) => median(pairs.map((pair) => pair[side][measure])).toFixed(0));
  return `${ratio.toFixed(2)} (${times.join(' / ')} ms)`;
}

function generated(bytes) {
  const folder = scratch();
  writeHistory(folder, bytes);
  return folder;
}

function benchLearning(history) {
  const parseOnly = () => node(['bench/parse-only.js', history]);
  const home = scratch();
  const { episodes, changes } = JSON.parse(learn(history, home).stdout);
  report('history', `${episodes} episodes, ${changes.length} skills`);
  compare('first learn / parse only', () => learn(history), parseOnly);
  compare('second learn / parse only', () => learn(history, home), parseOnly);
}

function benchGrowth(history) {
  const tenfold = generated(10 * HISTORY_BYTES);
  compare(
    'ten times the history / once',
    () => learn(tenfold),
    () => learn(history),
  );
  report('peak memory at 10 times', `${learn(tenfold).peakMb} MB`);
  report('peak memory at 30 times', `${learn(generated(30 * HISTORY_BYTES)).peakMb} MB`);
}

const bareNode = () => node(['-e', '0']);

function libraryOf(size) {
  const [home, skills] = [scratch(), scratch()];
  for (let index = 0; index < size; index++) {
    const name = `skill-${index}`;
    const description = `Does job ${index}. ${'Use it when that job comes up. '.repeat(8)}`;
    const text = `---\nname: ${name}\ndescription: ${description}\n---\n${'A step.\n'.repeat(500)}`;
    mkdirSync(join(skills, name));
    writeFileSync(join(skills, name, 'SKILL.md'), text);
  }
  wonted(home, 'add', skills);
  return home;
}

/** Each prompt is the first of its session and is given a skill, which is the dearest case. */
function benchHook() {
  const home = libraryOf(HOOK_LIBRARY_SIZE);
  let number = 1000;
  function hook() {
    const prompt = `skill ${++number}`;
    const event = { hook_event_name: 'UserPromptSubmit', session_id: prompt, cwd: root, prompt };
    const run = node(['dist/cli.cjs', 'hook', 'claude-code'], home, JSON.stringify(event));
    if (!run.stdout.includes(`skill-${number}`)) throw new Error(`No skill for "${prompt}".`);
    return run;
  }
  compare(`hook on ${HOOK_LIBRARY_SIZE} skills / bare Node`, hook, bareNode, HOOK_RUNS);
}

/** What a further test file costs, whose command does nothing, is what the sandbox costs. */
function benchSandbox() {
  const [one, many] = [1, 1 + SANDBOXED_COMMANDS].map(skillWithTests);
  if (JSON.parse(one().stdout).status !== 'passed') return report('sandbox', 'not installed');
  const costs = Array.from({ length: RUNS }, () => (many().ms - one().ms) / SANDBOXED_COMMANDS);
  report('sandbox, for each command', `wall ${median(costs).toFixed(1)} ms`);
}

function skillWithTests(count) {
  const [home, folder] = [scratch(), scratch()];
  mkdirSync(join(folder, 'tests'));
  writeFileSync(join(folder, 'SKILL.md'), '---\nname: idle\n---\nDoes nothing.\n');
  for (let index = 0; index < count; index++) {
    writeFileSync(join(folder, 'tests', `test_${index}.sh`), 'true\n');
  }
  wonted(home, 'add', folder);
  return () => wonted(home, 'test', 'idle');
}

/** What a further step adds to a run. A command's floor is to start its program from Node. */
function benchRunner() {
  function costOfEach(timerFor) {
    const [one, many] = [1, 1 + RUN_STEPS].map(timerFor);
    const pairs = Array.from({ length: RUNS }, () => [many(), one()]);
    const cost = (measure) =>
      (median(pairs.map(([more, fewer]) => more[measure] - fewer[measure])) / RUN_STEPS).toFixed(2);
    return `wall ${cost('ms')} ms, CPU ${cost('cpuMs')} ms`;
  }
  const decision = costOfEach(runOf(`{ if: 'size(today) > 0', then: [{ output: '{{today}}' }] }`));
  report('run, for each decision and output', decision);
  const command = costOfEach(runOf(`{ run: ['${process.execPath}', --version] }`));
  const floor = costOfEach((count) => () => node(['-e', startingPrograms(count)]));
  report('run, for each granted command', command);
  report('that command without Wonted', floor);
}

const startingPrograms = (count) => `(async () => {
  const start = util.promisify(child_process.execFile);
  for (let index = 0; index < ${count}; index++) await start(process.execPath, ['--version']);
})()`;

const runOf = (step) => (count) => {
  const [home, folder] = [scratch(), scratch()];
  const text = `name: steps\ndescription: Takes steps.\nsteps:\n${`  - ${step}\n`.repeat(count)}`;
  writeFileSync(join(folder, 'wonted.yaml'), text);
  wonted(home, 'add', folder);
  wonted(home, 'run', 'steps', '--yes', '--grant', 'step-1');
  return () => wonted(home, 'run', 'steps');
};

report('machine', `Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`);
const [given] = process.argv.slice(2);
if (given) {
  benchLearning(resolve(process.env.INIT_CWD ?? '', given));
} else {
  const history = generated(HISTORY_BYTES);
  benchLearning(history);
  benchGrowth(history);
}
benchHook();
benchSandbox();
benchRunner();
