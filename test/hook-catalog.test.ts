import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newHooks } from './support/hooks.ts';
import { skillFile, writeFiles } from './support/library.ts';
import { connect } from './support/mcp.ts';
import { scratch } from './support/scratch.ts';

const ABOUT = 'Ships the shop.\ntriggers: [ship it]';
const TEXT = 'Run the deploy script.';
const SHIP = skillFile('ship', ABOUT, TEXT);

function withFiles(files) {
  const hooks = newHooks();
  const user = writeFiles(hooks.env.HOME, files);
  hooks.json('learn');
  const ask = (host) => {
    const event = { hook_event_name: 'UserPromptSubmit', session_id: host, cwd: user };
    return hooks.send(host, { ...event, prompt: 'ship it' })?.hookSpecificOutput.additionalContext;
  };
  return { ...hooks, user, ask };
}

test.each([
  { '.claude/skills/ship/SKILL.md': skillFile('ship', `${ABOUT}\ndisable-model-invocation: true`) },
  {
    '.codex/skills/ship/SKILL.md': SHIP,
    '.codex/skills/ship/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
  },
  { '.claude/commands/ship.md': SHIP },
])('what only the user may start is recalled, but no hook offers it (%#)', async (files) => {
  const hooks = withFiles(files);
  const { json, ask } = hooks;
  expect(json('recall', 'ship it').decision).toBe('use');
  expect([ask('claude-code'), ask('codex')]).toEqual([undefined, undefined]);
  const { call } = await connect(hooks);
  expect((await call('read_skill', { name: 'ship' })).text).toContain('Only the user starts');
});

test("the user's skill is named to the host that lists it, and given whole to another", () => {
  const { ask, user } = withFiles({ '.claude/skills/ship/SKILL.md': SHIP });
  const [own, other] = [ask('claude-code'), ask('codex')];
  for (const context of [own, other]) {
    expect(context).toContain(join(user, '.claude/skills/ship/SKILL.md'));
  }
  expect([own.includes(TEXT), other.includes(TEXT)]).toEqual([false, true]);
});

test('a published skill is only named, with its notes', () => {
  const { json, ask } = withFiles({});
  json('add', writeFiles(scratch(), { 'ship/SKILL.md': SHIP }));
  json('note', 'ship', 'Mind the cache.', '--everywhere');
  json('install', '--host', 'claude-code', '--yes');
  const context = ask('claude-code');
  expect(context).toMatch(/name="ship".*Mind the cache/s);
  expect(context).not.toContain(TEXT);
  expect(ask('codex')).toContain(TEXT);
});
