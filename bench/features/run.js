// Times every feature through every interface, at a small and a large size. See docs/speed.md.
// Usage: npm run bench:features -- [FILTER] [--seed N] [--sizes 10,5000] [--cpu] [--keep FOLDER]
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { median, timeNode } from '../process.js';
import { sessions } from './sessions/suite.js';
import { skills } from './skills/suite.js';
import { tableOf } from './table.js';

/**
 * A suite has a `unit`, its `sizes`, and `rows`: each a `feature`, an `interface` and
 * `time(setting)`, which does it once and returns `{ ms, cpuMs, peakMb? }`.
 * `open({ folder, size, seed })` makes the setting, which may have a `close()`.
 */
const SUITES = [skills, ...sessions];
const MOST_RUNS = 5;
const MS_FOR_A_ROW = 500;
const MS_FOR_A_WARM_UP = 2000;
const FLOOR_RUNS = 21;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    sizes: { type: 'string' },
    cpu: { type: 'boolean' },
    keep: { type: 'string' },
  },
});
const filter = new RegExp(positionals[0] ?? '', 'i');
const seed = Number(options.seed);
const measure = options.cpu ? 'cpuMs' : 'ms';
const root = resolve(options.keep ?? mkdtempSync(join(tmpdir(), 'wonted-bench-')));
if (!options.keep) process.on('exit', () => rmSync(root, { recursive: true, force: true }));

/** The median of a few runs after a warm-up. What is slow is run once. */
async function costOf(row, setting) {
  const runs = [await row.time(setting)];
  const end = runs[0].ms < MS_FOR_A_WARM_UP ? performance.now() + MS_FOR_A_ROW : 0;
  while (runs.length <= MOST_RUNS && performance.now() < end) runs.push(await row.time(setting));
  const warm = runs.length > 1 ? runs.slice(1) : runs;
  return { time: median(warm.map((run) => run[measure])), peakMb: warm[0].peakMb };
}

/** One row that fails does not cost the rest of a long run. */
function failure(error) {
  console.error(error);
  process.exitCode = 1;
  return { time: Number.NaN };
}

function bareStart() {
  const runs = Array.from({ length: FLOOR_RUNS }, () => timeNode(['-e', '0'], { env: {} }));
  return median(runs.map((run) => run[measure]));
}

async function columnOf(suite, rows, size) {
  const folder = join(root, `${size}-${suite.unit}-${seed}`);
  mkdirSync(folder, { recursive: true });
  const setting = await suite.open({ folder, size, seed });
  const costs = [];
  try {
    for (const row of rows) {
      costs.push(await costOf(row, setting).catch(failure));
      const cost = `${size} ${labelOf(suite, row)}: ${costs.at(-1).time.toFixed(1)} ms`;
      console.error(`[${process.uptime().toFixed()} s] ${cost}`);
    }
  } finally {
    await setting.close?.();
  }
  const floor = bareStart();
  if (!options.keep) rmSync(folder, { recursive: true, force: true });
  return { title: `${size.toLocaleString('en')} ${suite.unit}`, costs, floor };
}

const labelOf = (suite, row) => `${suite.unit}, ${row.feature}, ${row.interface}`;

const machine = `Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`;
console.log(`${options.cpu ? 'CPU' : 'Wall'} time, seed ${seed}. ${machine}`);
for (const suite of SUITES) {
  const rows = suite.rows.filter((row) => filter.test(labelOf(suite, row)));
  if (rows.length === 0) continue;
  const columns = [];
  for (const size of options.sizes?.split(',').map(Number) ?? suite.sizes) {
    columns.push(await columnOf(suite, rows, size));
  }
  console.log(`\n${tableOf(rows, columns)}`);
}
