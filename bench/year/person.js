// One made-up person's year of work. The seed decides which chore plays which part, and when.
import { seededRandom } from '../history.js';

export const DAY_MS = 86_400_000;
export const FIRST_DAY = Date.UTC(2025, 0, 6);
const DAYS = 365;

/** What is asked for, what it is for, the step that leads up to it, and the step that does it. */
const CHORES = [
  ['deploy', 'staging', 'assets bundle', 'deploy'],
  ['publish', 'package', 'notes stamp', 'publish'],
  ['upload', 'translations', 'strings extract', 'upload'],
  ['rotate', 'certificates', 'keys generate', 'rotate'],
  ['migrate', 'database', 'schema snapshot', 'migrate'],
  ['archive', 'invoices', 'ledger freeze', 'archive'],
  ['sync', 'catalog', 'feed prepare', 'sync'],
  ['restart', 'workers', 'queue drain', 'restart'],
];
const PROGRAMS = 'skiff lathe tern heron quill anvil marlin cobble fennel gantry'.split(' ');
const OTHER_PROGRAMS = 'wren plover sextant tiller'.split(' ');
const NOUNS = 'order cart user token price stock route cache coupon header locale'.split(' ');
const VERBS = 'fix rename simplify validate log paginate explain'.split(' ');
const PARTS = ['steady', 'core', 'step', 'added', 'flag', 'ends', 'quarterly', 'wrong'];

/** How the commands of a habit change, for each part that drifts. */
const CHANGES = {
  core: ([first, last], other) => [first, last.replace(/^\w+/, other)],
  step: ([first, last], other) => [first.replace(/^\w+/, other), last],
  added: ([first, last], other) => [first, `${other} announce`, last],
  flag: ([first, last]) => [first, last.replace('--wait', '--detach')],
};

export function personOf(seed) {
  const random = seededRandom(seed * 7919 + 1);
  const shuffled = (items) =>
    items
      .map((item) => [random.below(1e6), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  const [chores, programs, others] = [CHORES, PROGRAMS, OTHER_PROGRAMS].map(shuffled);

  const habits = PARTS.map((part, place) => {
    const [verb, noun, lead, job] = chores[place];
    const program = programs[place];
    const commands = [`${program} ${lead}`, `${program} ${job} --wait`];
    const starts = random.below(120);
    return {
      part,
      job,
      requests: [`${verb} the ${noun}`, `please ${verb} the ${noun}`, `${verb} the ${noun} now`],
      commands,
      changed: CHANGES[part]?.(commands, CHANGES[part] && others.pop()),
      starts,
      // The day on which it changes, or ends.
      turns: starts + 90 + random.below(50),
      percent: 25 + random.below(40),
    };
  });
  const holiday = 150 + random.below(60);
  const isWorked = (day) => day % 7 < 5 && (day < holiday || day >= holiday + 14);
  const days = Array.from({ length: DAYS }, (_, day) => day).filter(isWorked);
  return {
    habits,
    random,
    days: days.map((day) => ({ day, tasks: tasksOn(day, habits, random) })),
  };
}

function tasksOn(day, habits, random) {
  const due = habits.flatMap((habit) => Array(timesOn(day, habit, random)).fill(habit));
  const chores = due.map((habit) => {
    const isChanged = habit.changed !== undefined && day >= habit.turns;
    const commands = isChanged ? habit.changed : habit.commands;
    return { habit, isChanged, commands, request: random.pick(habit.requests) };
  });
  const noise = Array.from({ length: 1 + random.below(3) }, () => noiseOf(random));
  return [...noise, ...chores, ...(random.below(25) === 0 ? burstOn(day, random) : [])];
}

function timesOn(day, { part, starts, turns, percent }, random) {
  if (part === 'quarterly') return isClosingWeek(day) ? 1 + random.below(2) : 0;
  if (day < starts || (part === 'ends' && day >= turns)) return 0;
  return Number(random.below(100) < percent);
}

function isClosingWeek(day) {
  const quarterOf = (at) => Math.floor(new Date(FIRST_DAY + at * DAY_MS).getUTCMonth() / 3);
  return quarterOf(day) !== quarterOf(day + 7);
}

function noiseOf({ pick, below }) {
  const noun = pick(NOUNS);
  const commands = [`grep -rn ${noun} src`, `node scripts/probe-${below(1e6)}.js`];
  return { request: `${pick(VERBS)} the ${noun} ${pick(NOUNS)} handling`, commands };
}

/** The same thing many times in one day, in as many sessions, and never again. */
function burstOn(day, { below }) {
  const task = { request: `replay the backlog of batch ${day}`, commands: [`burst${day} replay`] };
  return Array(6 + below(10)).fill(task);
}
