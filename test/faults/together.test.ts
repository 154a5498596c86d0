import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { CLI, newCli } from '../support/cli.ts';
import { writeFiles } from '../support/library.ts';
import { HISTORY, keep, NOW, newWorld, skillFiles } from './world.ts';

async function atOnce({ env }, commands) {
  const start = (args) => promisify(execFile)(process.execPath, [CLI, ...args, '--json'], { env });
  return (await Promise.all(commands.map(start))).map(({ stdout }) => JSON.parse(stdout));
}

const LEARN = ['learn', ...HISTORY];

test('four learns and an add at once end as they would one after another', async () => {
  const world = newWorld();
  world.json('install', '--yes');
  const add = ['add', writeFiles(world.source, skillFiles('prune-roses', 'Prunes roses.', 2))];
  const restore = keep(world.root);
  const { episodes } = world.json(...LEARN);
  world.json(...add);
  const inTurn = world.state();

  for (let round = 0; round < 3; round++) {
    restore();
    const reports = await atOnce(world, [add, LEARN, LEARN, LEARN, LEARN]);
    expect(reports.flatMap(({ problems }) => problems)).toEqual([]);
    expect(reports.slice(1).reduce((sum, report) => sum + report.episodes, 0)).toBe(episodes);
    expect(world.state()).toEqual(inTurn);
  }
}, 180_000);

test('learns that start together in a new home make one library', async () => {
  const [alone, shared] = [newCli({ WONTED_NOW: NOW }), newCli({ WONTED_NOW: NOW })];
  alone.json(...LEARN);
  await atOnce(shared, [LEARN, LEARN, LEARN]);
  const skillsOf = (cli) => cli.json('list').map(({ path: _, ...skill }) => skill);
  expect(skillsOf(alone)).not.toEqual([]);
  expect(skillsOf(shared)).toEqual(skillsOf(alone));
});
