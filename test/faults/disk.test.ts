import { spawnSync } from 'node:child_process';
import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, lacks } from '../support/cli.ts';
import { writeFiles } from '../support/library.ts';
import { snapshot } from '../support/machine.ts';
import { scratch } from '../support/scratch.ts';
import { expectOffer, expectRefusal, HISTORY, keep, NOTE, newWorld, skillFiles } from './world.ts';

const DISK_BYTES = 8 * 2 ** 20;
const PATIENCE_MS = 300_000;
const lacksMounts = lacks('bwrap', '--bind', '/', '/', '--size', '4096', '--tmpfs', '/tmp', 'true');

/** It runs with a tmpfs at DISK, and can fill no more than that. */
const ON_SMALL_DISK = `
  cp -a "$BEFORE/." "$DISK"
  head -c "$FREE" /dev/zero > "$DISK/.room"
  head -c ${DISK_BYTES} /dev/zero > "$DISK/.filler" 2> /dev/null
  rm "$DISK/.room"
  "$@"; status=$?
  rm "$DISK/.filler"
  cp -a "$DISK" "$AFTER"
  exit $status`;

function mounted(mounts, words, options) {
  const args = ['--dev-bind', '/', '/', ...mounts, ...words];
  return spawnSync('bwrap', args, { encoding: 'utf8', ...options });
}

/** Runs one command while the folder has so little room. Afterwards it has room again. */
function withRoom(world, DISK, kilobytes, args, input?) {
  const [BEFORE, AFTER] = ['before', 'after'].map((name) => join(scratch(), name));
  renameSync(DISK, BEFORE);
  mkdirSync(DISK);
  const result = mounted(
    ['--size', String(DISK_BYTES), '--tmpfs', DISK],
    ['sh', '-c', ON_SMALL_DISK, 'sh', process.execPath, CLI, ...args],
    { env: { ...world.env, DISK, BEFORE, AFTER, FREE: kilobytes * 1024 }, input },
  );
  rmSync(DISK, { recursive: true });
  renameSync(AFTER, DISK);
  return result;
}

/** At each level the command works or names the cause. With room again, it ends as usual. */
function recoversAt(world, folder, levels, args) {
  const restore = keep(world.root);
  world.json(...args);
  const undisturbed = world.state();
  const outcomes = levels.map((kilobytes) => {
    restore();
    const result = withRoom(world, folder, kilobytes, args);
    if (result.status !== 0) expectRefusal(result, /the disk is full\. Free some space/);
    expect(world.litter()).toEqual([]);
    expectOffer(world.hook());
    world.json(...args);
    expect(world.state(), `${kilobytes} kB`).toEqual(undisturbed);
    world.json('uninstall', '--yes');
    expect(snapshot(world.user), `${kilobytes} kB`).toEqual(world.pristine);
    return result.stderr.includes('the disk is full');
  });
  expect([outcomes[0], outcomes.at(-1)]).toEqual([true, false]);
}

describe.skipIf(lacksMounts)('a full disk', { timeout: PATIENCE_MS }, () => {
  test('under the home stops a learn at any point, and the next one finishes it', () => {
    const world = newWorld();
    world.json('install', '--yes');
    const levels = [0, 32, 100, 200, 300, 400, 500, 600, 700, 4000];
    recoversAt(world, world.home, levels, ['learn', ...HISTORY]);
  });

  test('under the home leaves no file of a skill cut short', () => {
    const world = newWorld();
    const files = skillFiles('prune-roses', 'Prunes the roses in spring.', 2);
    files['prune-roses/SKILL.md'] += 'Cut above a bud.\n'.repeat(2000);
    const levels = [0, 100, 140, 160, 180, 200, 220, 240, 260, 300, 4000];
    recoversAt(world, world.home, levels, ['add', writeFiles(world.source, files)]);
  });

  test('under the home leaves nothing in a host that uninstall does not know of', () => {
    const world = newWorld();
    recoversAt(world, world.home, [0, 32, 36, 40, 48, 4000], ['install', '--yes']);
  });

  test("under the hosts' configs leaves each of them whole", () => {
    const world = newWorld();
    recoversAt(world, world.user, [0, 4, 12, 24, 40, 4000], ['install', '--yes']);
  });

  test('does not stop the hook', () => {
    const world = newWorld();
    expectOffer(withRoom(world, world.home, 0, ['hook', 'claude-code'], world.prompt()));
    expect(world.litter()).toEqual([]);
  });

  test('is named by doctor', () => {
    const world = newWorld();
    expect(withRoom(world, world.home, 100, ['doctor']).stdout).toContain('Free some space');
  });
});

describe.skipIf(lacksMounts)('a read-only home', () => {
  const readOnly = (world, args, { input = '', env = {}, folder = world.home } = {}) =>
    mounted(['--ro-bind', folder, folder], [process.execPath, CLI, ...args], {
      env: { ...world.env, ...env },
      input,
    });

  test('can be read by every command that only reads, also on a later day', () => {
    const world = newWorld();
    world.json('config', 'time-zone', 'Asia/Shanghai');
    const env = { WONTED_NOW: '2026-03-20T09:00Z' };
    const commands = [
      [['list'], 'prune-roses'],
      [['show', 'prune-roses'], NOTE],
      [['recall', 'prune the roses'], 'prune-roses'],
      [['log', 'prune-roses'], 'added'],
      [['config'], 'Asia/Shanghai'],
      [['export', 'prune-roses', '--out', join(scratch(), 'roses.zip')], 'roses.zip'],
    ];
    for (const [args, text] of commands) {
      const result = readOnly(world, [...args, '--json'], { env });
      expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining(text) });
    }
    expectOffer(readOnly(world, ['hook', 'claude-code'], { input: world.prompt() }));
    expect(readOnly(world, ['doctor']).stdout).toContain('Make it writable');
  });

  test('is named by every command that writes, which changes no host', () => {
    const world = newWorld();
    const commands = [
      ['learn', ...HISTORY],
      ['note', 'prune-roses', 'Wear gloves.'],
      ['config', 'quiet-hours', '22:00-07:00'],
      ['install', '--yes'],
    ];
    for (const args of commands) expectRefusal(readOnly(world, args), /read-only\. Make it/);
    expect(snapshot(world.user)).toEqual(world.pristine);
  });

  test('of one host leaves the others to be set up', () => {
    const world = newWorld();
    const folder = join(world.user, '.codex');
    const { stderr } = readOnly(world, ['install', '--yes'], { folder });
    expect(stderr).toMatch(/config\.toml: it is read-only/);
    expect(snapshot(world.user)['.claude/settings.json'][1]).toContain('UserPromptSubmit');
    world.json('uninstall', '--yes');
    expect(snapshot(world.user)).toEqual(world.pristine);
  });
});
