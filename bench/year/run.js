// Simulates a year for each seed. Usage: npm run bench:year [-- SEED...]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { measure } from './measure.js';
import { simulate } from './simulate.js';

const SEEDS = [101, 102, 103, 104, 105, 106];

const atMost = (limit) => (values) => ({
  holds: Math.max(...values) <= limit,
  text: `${Math.min(...values)} to ${Math.max(...values)}, target ${limit} at most`,
});
const always = (values) => ({
  holds: values.length > 0 && values.every(Boolean),
  text: `${values.filter(Boolean).length} of ${values.length}`,
});
const sometimes = (values) => ({ ...always(values), holds: values.some(Boolean) });

const FIGURES = {
  untilActive: ['occurrences until a new habit is active', atMost(7)],
  untilProposed: ['occurrences until a change is proposed', atMost(5)],
  questions: ['further questions about changes', atMost(0)],
  strays: ['skills from bursts or noise', atMost(0)],
  twins: ['habits that ever had two active skills', atMost(0)],
  weightGained: ['weight gained by a skill that is only obeyed', atMost(0)],
  evidenceGained: ['evidence gained by it', atMost(0)],
  hasSlept: ['quarterly skill slept between quarters', sometimes],
  isBack: ['quarterly skill was back before it was needed', always],
  isEndedAsleep: ['ended habit is asleep at the end', always],
  isCurrent: ['lasting habit is active and current at the end', always],
  restored: ['version came back word for word', always],
};

const given = process.argv.slice(2).map(Number);
const years = [];
for (const seed of given.length > 0 ? given : SEEDS) {
  const root = mkdtempSync(join(tmpdir(), 'wonted-year-'));
  try {
    years.push(measure(await simulate(seed, root)));
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
  console.error(`seed ${seed}: ${JSON.stringify(years.at(-1))}`);
}

for (const [key, [label, judge]] of Object.entries(FIGURES)) {
  const { holds, text } = judge(years.flatMap((year) => year[key]));
  console.log(`${label.padEnd(50)}${text}${holds ? '' : '  MISSED'}`);
  if (!holds) process.exitCode = 1;
}
