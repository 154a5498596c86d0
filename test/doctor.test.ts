import { expect, test } from 'vitest';
import { skillTree } from './support/cli.ts';
import { writeFiles, writeReleases } from './support/library.ts';
import { ALL_HOSTS, newMachine, snapshot } from './support/machine.ts';

function installed(folders) {
  const machine = newMachine(folders);
  machine.json('install', '--yes');
  function examine() {
    const { status, stdout } = machine.run('doctor', '--json');
    const { findings } = JSON.parse(stdout);
    return { status, findings, faults: findings.filter((it) => it.status === 'fault') };
  }
  return { ...machine, examine };
}

test('every hook answers, and only the approvals are missing until they are given', () => {
  const { examine, json, at, read, write, env } = installed(ALL_HOSTS);
  json('add', skillTree({ check: 'Is Wonted working? Checks that Wonted is working.' }));
  writeReleases(at('.claude/projects/shop'), '/work/shop', [2]);
  const before = snapshot(env.WONTED_HOME);
  const { status, findings, faults } = examine();
  const passed = (check) => findings.filter((it) => it.check === check && it.status === 'ok');
  expect(faults).toMatchObject([
    { host: 'Codex', check: 'approval', next: expect.stringContaining('/hooks') },
    { host: 'Hermes', check: 'approval' },
  ]);
  expect(status).toBe(1);
  expect(['node', 'hook', 'mcp', 'history'].map((it) => passed(it).length)).toEqual([7, 7, 7, 1]);
  expect(snapshot(env.WONTED_HOME)).toEqual(before);

  const trust = ['session_start', 'user_prompt_submit', 'post_tool_use', 'stop']
    .map((event) => JSON.stringify(`${at('.codex/hooks.json')}:${event}:0:0`))
    .map((key) => `[hooks.state.${key}]\ntrusted_hash = "sha256:1"\n`);
  const command = /command: (.*hook hermes.*)/.exec(read('.hermes/config.yaml'))[1];
  const approvals = ['pre_llm_call', 'post_tool_call', 'on_session_end'].map((event) => ({
    event,
    command,
  }));
  write({
    '.codex/config.toml': read('.codex/config.toml') + trust.join(''),
    '.hermes/shell-hooks-allowlist.json': JSON.stringify({ approvals }),
  });
  expect(examine()).toMatchObject({ status: 0, faults: [] });
});

test.each([
  [
    'a Node that is gone',
    (text) => text.replaceAll(process.execPath, '/gone/node'),
    ['node', 'hook'],
  ],
  [
    'a hook that stays silent',
    (text) => text.replaceAll('hook claude-code', 'hook other'),
    ['hook'],
  ],
  ['a hook that was deleted', (text) => text.replace('"Stop"', '"Other"'), ['config']],
  ['hooks that are off', (text) => text.replace('{', '{"disableAllHooks": true,'), ['config']],
  ['a broken config', (text) => text.slice(0, -5), ['config']],
])('%s is a fault with a next step', (_, damage, checks) => {
  const { examine, read, write } = installed(['.claude']);
  write({ '.claude/settings.json': damage(read('.claude/settings.json')) });
  const { status, faults } = examine();
  expect(faults).toMatchObject(checks.map((check) => ({ check, next: expect.any(String) })));
  expect(status).toBe(1);
});

test('a server that cannot start is a fault', () => {
  const { examine, read, write } = installed(['.claude']);
  write({ '.claude.json': read('.claude.json').replace(process.execPath, '/gone/node') });
  expect(examine().faults).toMatchObject([
    { check: 'mcp', detail: expect.stringContaining('ENOENT') },
  ]);
});

test('it shows the last hook errors and a learn that failed', () => {
  const { run, env } = installed(['.pi/agent']);
  run('hook', 'pi');
  const lastLearn = { at: '2026-03-02T09:00:00Z', ms: 5, ok: false, error: 'disk full' };
  writeFiles(env.WONTED_HOME, { 'hook/last-learn.json': JSON.stringify(lastLearn) });
  const { status, stdout } = run('doctor');
  expect(stdout).toMatch(/FAULT learning .*disk full.*pi: The host sent no JSON/s);
  expect(status).toBe(1);
});

test('before install it says to install', () => {
  const { status, stdout } = newMachine(['.claude']).run('doctor');
  expect(stdout).toContain('Run: wonted install');
  expect(status).toBe(1);
});
