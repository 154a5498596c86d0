import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { open } from '../../src/index.ts';
import { CLI, lacks } from '../support/cli.ts';
import { writeFiles, writeReleases } from '../support/library.ts';
import { snapshot } from '../support/machine.ts';
import { expectOffer, HISTORY, keep, newWorld, skillFiles } from './world.ts';

const KILLER = join(import.meta.dirname, 'kill-at.cjs');
/** The others are killed at a step, which is the same one in every run of this test. */
const SHARE_BY_TIME = 0.2;
const PATIENCE_MS = 600_000;

const install = (world) => world.json('install', '--yes');
const releases = (world, days) => writeReleases(join(world.root, 'history'), '/srv/shop', days);
const chores = (edition) => ({
  ...skillFiles('water-lawn', 'Waters the lawn at dawn.', edition),
  ...skillFiles(`rake-path-${edition}`, `Rakes the gravel of path ${edition}.`),
});

/** Each sets the scene, and gives the command that is to be killed. */
const SCENES = {
  'a first learn'(world) {
    install(world);
    return ['learn', ...HISTORY];
  },
  'a learn that changes a skill'(world) {
    world.json('learn', releases(world, [1, 2, 3, 4, 5, 6]));
    install(world);
    return ['learn', releases(world, [7, 8, 9, 10, 11, 12]), HISTORY[1]];
  },
  add(world) {
    const folder = join(world.root, 'chores');
    world.json('add', writeFiles(folder, chores(1)));
    world.json('note', 'water-lawn', 'Mind the hose.', '--everywhere');
    install(world);
    rmSync(folder, { recursive: true });
    return ['add', writeFiles(folder, chores(2))];
  },
  async 'tidy --apply'(world) {
    const { changes } = world.json('learn', ...HISTORY);
    install(world);
    const twins = ['sweep-porch', 'sweep-deck'].map((name) => skillFiles(name, 'Sweeps boards.'));
    world.json('add', writeFiles(join(world.root, 'twins'), Object.assign(...twins)));
    const skills = changes.map(({ skill }) => skill).filter(({ state }) => state === 'active');
    for (let day = 10; day < 20; day++) {
      const wonted = await open({ env: { ...world.env, WONTED_NOW: `2026-04-${day}` } });
      for (const { name } of skills) await wonted.feedback(name, 'correct');
      await wonted.close();
    }
    return ['tidy', '--apply'];
  },
  install: () => ['install', '--yes'],
  uninstall(world) {
    install(world);
    return ['uninstall', '--yes'];
  },
  'team sync'(world) {
    const team = join(world.root, 'team');
    const identity = ['-c', 'user.name=maintainer', '-c', 'user.email=maintainer@example.com'];
    const git = (...args) => execFileSync('git', [...identity, '-C', team, ...args]);
    function commit(files) {
      writeFiles(team, files);
      git('add', '--all');
      git('commit', '--message=Change');
    }
    execFileSync('git', ['init', '--initial-branch=main', team]);
    commit(chores(1));
    world.json('team', 'join', team, '--yes');
    install(world);
    git('rm', '-r', '.');
    commit(chores(2));
    return ['team', 'sync', '--yes'];
  },
};

function runKilled(world, args, { step = 0, afterMs = undefined }) {
  return spawnSync(process.execPath, ['--require', KILLER, CLI, ...args], {
    env: { ...world.env, KILL_AT: step },
    encoding: 'utf8',
    timeout: afterMs,
    killSignal: 'SIGKILL',
  });
}

function timed(run) {
  const start = performance.now();
  return { ...run(), ms: performance.now() - start };
}

/** One from each of so many equal stretches of 0 to 1. */
function spread(count) {
  const offsets = fc.sample(fc.noBias(fc.nat(999)), count);
  return offsets.map((offset, stretch) => (stretch + offset / 1000) / count);
}

/** The moments of the kills: over all of the steps, and over the time after Node's start. */
function momentsOf(kills, { stderr, ms }, startMs) {
  const steps = Number(/steps: (\d+)/.exec(stderr)[1]);
  const byStep = process.env.KILL_EVERY_STEP
    ? steps
    : Math.min(steps, Math.round(kills * (1 - SHARE_BY_TIME)));
  const timeOf = (share) => Math.ceil(startMs + share * Math.max(ms - startMs, 0));
  return [
    ...spread(byStep).map((share) => ({ step: 1 + Math.floor(share * steps) })),
    ...spread(Math.max(kills - byStep, 1)).map((share) => ({ afterMs: timeOf(share) })),
  ];
}

/** A run that was quicker than its kill is made again, with less time. */
function kill(world, args, moment, restore) {
  restore();
  const { signal, stderr } = runKilled(world, args, moment);
  if (signal === 'SIGKILL') return;
  expect(moment.afterMs, stderr).toBeDefined();
  kill(world, args, { afterMs: Math.ceil(moment.afterMs * 0.7) }, restore);
}

/** Each file in a host's folder is as it was before, or as it will be. */
function expectWholeFiles(found, before, after) {
  for (const [path, file] of Object.entries(found)) {
    if (!file || path.endsWith('.tmp')) continue;
    expect([before[path], after[path]], path).toContainEqual(file);
  }
}

async function survives(scene, kills) {
  const world = newWorld();
  const args = await SCENES[scene](world);
  const restore = keep(world.root);
  const before = world.state();
  const undisturbed = timed(() => runKilled(world, args, {}));
  const after = world.state();
  expect(undisturbed.status, undisturbed.stderr).toBe(0);
  expect(after).not.toEqual(before);

  const moments = momentsOf(kills, undisturbed, timed(() => world.run('--version')).ms);
  for (const [round, moment] of moments.entries()) {
    await breathe();
    kill(world, args, moment, restore);
    try {
      expectWholeFiles(snapshot(world.user), before.hosts, after.hosts);
      expectOffer(world.hook());
      // Half of the users whose install was killed give up on it.
      if (scene !== 'install' || round % 2 === 0) {
        world.json(...args);
        expect(world.state()).toEqual(after);
      }
      if (scene === 'install' || round % 4 === 0) {
        expect(world.json('uninstall', '--yes').problems).toEqual([]);
        expect(snapshot(world.user)).toEqual(world.pristine);
      }
      if (world.litter().length > 0) world.json('learn');
      expect(world.litter()).toEqual([]);
    } catch (error) {
      error.message = `Killed at ${JSON.stringify(moment)}: ${error.message}`;
      throw error;
    }
  }
}

describe.skipIf(process.platform === 'win32')('the next run ends as an undisturbed one', () => {
  const cases = [
    ['a first learn', 30],
    ['a learn that changes a skill', 20],
    ['add', 40],
    ['tidy --apply', 20],
    ['install', 40],
    ['uninstall', 20],
  ];
  test.each(cases)('after %s is killed, %i times', survives, PATIENCE_MS);

  test.skipIf(lacks('git', '--version'))(
    'after team sync is killed, 30 times',
    () => survives('team sync', 30),
    PATIENCE_MS,
  );
});
