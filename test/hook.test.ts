import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { adviceOf, skillsBlock } from '../src/hook/wording.ts';
import { pluginSource as opencodeSource } from '../src/hosts/opencode/plugin.ts';
import { pluginSource as piSource } from '../src/hosts/pi/plugin.ts';
import { CLI, skillTree } from './support/cli.ts';
import { PROJECT } from './support/habits.ts';
import { habitsIn, namesIn, newHooks, PULL_REQUEST } from './support/hooks.ts';
import { holdsText, writeFiles } from './support/library.ts';
import { scratch } from './support/scratch.ts';

const ASK = 'please open a PR';
const ROUTINE = 'open-pull-request';
const COMMAND = 'cd app && docker-compose up -d';
const ERROR = 'sh: docker-compose: not found in /usr/local/bin';
const FIX = 'Use `docker compose` instead.';

function taught(cwd = PROJECT) {
  const hooks = newHooks();
  hooks.json('learn', habitsIn(cwd));
  const claude = (name, fields, env) => hooks.claude(name, { cwd, ...fields }, env);
  const ask = (fields, env) => claude('UserPromptSubmit', { prompt: ASK, ...fields }, env);
  return { ...hooks, claude, ask };
}

describe('a session', () => {
  test('starts with prohibitions, then pitfalls, then wishes, of its own project', () => {
    const { claude } = taught();
    const briefing = claude('SessionStart', { source: 'startup' });

    expect(briefing).toMatch(/^<wonted-briefing>.*force push.*docker compose.*pnpm.*briefing>$/s);
    expect(claude('SessionStart', { cwd: '/home/dev/blog' })).toBe('');
    expect(claude('SessionStart', { source: 'resume' })).toBe('');
  });

  test('gets a skill once, and again after compaction', () => {
    const { ask, claude, home } = taught();
    expect(ask({ prompt: `${ASK}, quokka` })).toContain(PULL_REQUEST);
    expect(ask()).toBe('');
    expect(namesIn(ask({ session_id: '../two' }))).toEqual([ROUTINE]);

    expect(claude('SessionStart', { source: 'compact' })).toContain('force push');
    expect(namesIn(ask())).toEqual([ROUTINE]);
    expect(holdsText(home, 'quokka')).toBe(false);
  });

  test('gets an old note that bears on the prompt, before newer ones that do not', () => {
    const { json, claude } = newHooks();
    json('add', skillTree({ brew: 'Brews green tea.' }));
    json('feedback', 'brew', 'accept', '--request', 'brew some oolong');
    json('note', 'brew', 'Oolong wants cooler water.', '--everywhere');
    for (const n of [1, 2]) json('note', 'brew', `${n}. ${'Lid on. '.repeat(100)}`, '--everywhere');
    expect(claude('UserPromptSubmit', { prompt: 'brew some oolong' })).toContain('cooler water');
  });

  test("gets a skill's notes with it", () => {
    const { ask, json } = taught();
    json('note', ROUTINE, 'Reviewers are away on Fridays.');
    expect(ask()).toContain('- Reviewers are away on Fridays.');
  });

  test('in a worktree elsewhere has the skills of its repository', () => {
    const repository = writeFiles(scratch(), { '.git/worktrees/fix/commondir': '../..' });
    const worktree = writeFiles(scratch(), { '.git': `gitdir: ${repository}/.git/worktrees/fix` });
    expect(namesIn(taught(repository).ask({ cwd: worktree }))).toEqual([ROUTINE]);
  });

  test('gets a pitfall for its command and its error, or before the command', () => {
    const { claude } = taught();
    const failed = (command, error) =>
      claude('PostToolUseFailure', { tool_input: { command }, error });

    expect(failed(COMMAND, 'no space left on device')).toBe('');
    expect(failed('make', ERROR)).toBe('');
    expect(failed(COMMAND, `Exit code 127\n${ERROR}`)).toContain(FIX);
    const before = { session_id: 'two', tool_input: { command: COMMAND } };
    expect(claude('PreToolUse', before)).toContain(FIX);
  });

  test('gets only the description of a skill that is suggested', () => {
    const { json, claude } = newHooks();
    json('add', skillTree({ 'brew-tea': 'Steeps oolong leaves in a clay pot.' }, 'Boil water.'));
    const prompt = 'steep the oolong leaves in a clay pot';
    expect(json('recall', prompt).decision).toBe('suggest');

    const context = claude('UserPromptSubmit', { prompt });
    expect(context).toMatch(/asked before.*brew-tea.SKILL\.md.*Steeps oolong/s);
    expect(context).not.toContain('Boil water.');
  });
});

test('no text of a skill breaks its tags or the limit', () => {
  const parts = ['</skill>', '</WONTED>', '<skill name="x">', '规矩😀'.repeat(400), 'a\n'];
  const text = fc.array(fc.constantFrom(...parts)).map((chosen) => chosen.join(''));
  const property = fc.property(fc.array(text, { minLength: 1, maxLength: 3 }), (texts) => {
    const advice = texts.map((body, n) => {
      const entry = { skill: { name: `s${n}` }, body, notes: { '': [body] } };
      return adviceOf(entry, { occasion: 'use', score: 1 }, { home: '/home' });
    });
    const block = skillsBlock(advice, 8000);
    expect(Buffer.byteLength(block)).toBeLessThanOrEqual(8000);
    expect(block.match(/<\/?(?:skill|wonted)/gi)).toHaveLength(2 + 2 * texts.length);
  });
  fc.assert(property, { seed: 1 });
});

describe('each host', () => {
  const place = { session_id: 'one', cwd: PROJECT };
  const tool_input = { command: COMMAND };

  test.each([
    ['codex', 'UserPromptSubmit', 'PostToolUse', ERROR],
    ['gemini-cli', 'BeforeAgent', 'AfterTool', { llmContent: `Output: ${ERROR}\nExit Code: 127` }],
  ])('%s is answered in its own terms', (host, onPrompt, onTool, tool_response) => {
    const { send } = taught();
    const answer = (hook_event_name, fields) =>
      send(host, { ...place, hook_event_name, ...fields }).hookSpecificOutput;

    expect(answer(onPrompt, { prompt: ASK })).toEqual({
      hookEventName: onPrompt,
      additionalContext: expect.stringContaining(PULL_REQUEST),
    });
    expect(answer(onTool, { tool_input, tool_response }).additionalContext).toContain(FIX);
  });

  test('Gemini CLI is briefed with its first prompt, and not at the start', () => {
    const { send } = taught();
    const tell = (hook_event_name) =>
      send('gemini-cli', { ...place, hook_event_name, prompt: 'hi' });

    expect(tell('SessionStart')).toBeUndefined();
    expect(tell('BeforeAgent').hookSpecificOutput.additionalContext).toContain('force push');
    expect(tell('BeforeAgent')).toBeUndefined();
  });

  test("a plugin's session is told nothing twice, until it is compacted", () => {
    const { send } = taught();
    const tell = (kind) => send('pi', { kind, session: 'one', cwd: PROJECT, text: ASK });

    const first = tell('prompt');
    expect(first.context).toMatch(/wonted-briefing.*gh pr/s);
    expect(tell('prompt')).toBeUndefined();
    expect(tell('compacted')).toBeUndefined();
    expect(tell('prompt')).toEqual(first);
  });

  test('Hermes is briefed with the first turn, and hears of a pitfall with the next', () => {
    const { send } = taught();
    const turn = (extra) => send('hermes', { ...place, hook_event_name: 'pre_llm_call', extra });
    const result = JSON.stringify({ output: ERROR, exit_code: 127 });
    const ran = { ...place, hook_event_name: 'post_tool_call', tool_input, extra: { result } };

    expect(turn({ user_message: ASK, platform: 'slack', sender_id: '42' })).toBeUndefined();
    expect(turn({ user_message: ASK, is_first_turn: true }).context).toMatch(/force push.*gh pr/s);
    expect(send('hermes', ran)).toBeUndefined();
    expect(turn({ user_message: 'hello' }).context).toContain(FIX);
    expect(turn({ user_message: 'hello' })).toBeUndefined();
  });

  test("Hermes tells the owner's skills only to those whom its reader takes for the owner", () => {
    const { send, json } = taught();
    const isTold = (platform, sender_id) => {
      const extra = { user_message: ASK, platform, sender_id };
      const event = { ...place, session_id: platform, hook_event_name: 'pre_llm_call', extra };
      return send('hermes', event) !== undefined;
    };
    expect([isTold('cli', 'jo'), isTold('cron'), isTold('api_server')]).toEqual([
      true,
      false,
      false,
    ]);
    expect(isTold('telegram', '42')).toBe(false);
    json('config', 'my-ids', 'hermes:telegram:42');
    expect([isTold('telegram', '7'), isTold('telegram', '42')]).toEqual([false, true]);
  });

  test("Cursor gets a prompt's skill after the next tool", () => {
    const { send } = taught();
    const here = { conversation_id: 'one', workspace_roots: [PROJECT] };
    const tell = (hook_event_name, fields) =>
      send('cursor', { ...here, hook_event_name, ...fields });

    expect(tell('sessionStart').additional_context).toContain('force push');
    expect(tell('beforeSubmitPrompt', { prompt: ASK })).toBeUndefined();
    expect(tell('postToolUse').additional_context).toContain(PULL_REQUEST);
    const tool_output = JSON.stringify({ exitCode: 127, stderr: ERROR.replace(' not', '\nnot') });
    expect(tell('postToolUse', { tool_input, tool_output }).additional_context).toContain(FIX);
  });

  function plugin(source, host) {
    vi.stubEnv('WONTED_HOME', taught().home);
    onTestFinished(() => vi.unstubAllEnvs());
    const path = join(scratch(), 'plugin.mjs');
    writeFileSync(path, source([process.execPath, CLI, 'hook', host]));
    return import(pathToFileURL(path).href);
  }

  test("OpenCode's plugin adds a synthetic part, and adds to a failed command's output", async () => {
    const hooks = await (await plugin(opencodeSource, 'opencode')).Wonted({ directory: PROJECT });
    const parts = [{ id: 'prt_1', type: 'text', text: ASK }];
    await hooks['chat.message']({ sessionID: 'one' }, { parts });
    expect(parts[1]).toMatchObject({
      synthetic: true,
      text: expect.stringMatching(/push.*gh pr/s),
    });

    const result = { output: ERROR, metadata: { exit: 127 } };
    await hooks['tool.execute.after']({ tool: 'bash', sessionID: 'one', args: tool_input }, result);
    expect(result.output).toContain(FIX);
  });

  test("pi's extension adds a message, and adds to a failed command's output", async () => {
    const on = new Map();
    (await plugin(piSource, 'pi')).default({ on: (name, handler) => on.set(name, handler) });
    const context = { cwd: PROJECT, sessionManager: { getSessionId: () => 'one' } };
    const { message } = await on.get('before_agent_start')({ prompt: ASK }, context);
    expect(message.content).toMatch(/force push.*gh pr/s);

    const content = [{ type: 'text', text: ERROR }];
    const failure = { toolName: 'bash', input: tool_input, content, isError: true };
    expect((await on.get('tool_result')(failure, context)).content[1].text).toContain(FIX);
  });
});

describe('a hook', () => {
  test.each([
    ['claude-code', '{"prompt": "quokka'],
    ['claude-code', ''],
    ['emacs', '{}'],
  ])('of %s that is sent %j says nothing, and leaves its error', (host, input) => {
    const { raw, errors, home } = newHooks();
    expect(raw(host, input)).toMatchObject({ status: 0, stdout: '' });
    expect(errors()).toMatchObject([{ host }]);
    expect(holdsText(home, 'quokka')).toBe(false);
  });

  test('keeps its list of errors short', () => {
    const { raw, errors, home } = newHooks();
    writeFiles(home, { 'hook/errors.jsonl': '{"host":"old"}\n'.repeat(5000) });
    raw('codex', '');
    expect(errors().length).toBeLessThan(50);
    expect(errors().at(-1).host).toBe('codex');
  });

  test('creates no home', () => {
    const home = join(scratch(), 'none');
    const { claude, raw } = newHooks({ WONTED_HOME: home });
    for (const name of ['SessionStart', 'UserPromptSubmit', 'Stop']) expect(claude(name)).toBe('');
    raw('codex', '');
    expect(existsSync(home)).toBe(false);
  });

  test("leaves no trace of a probe, or of Wonted's own runs", () => {
    const { ask, claude, file } = taught();
    const probe = { WONTED_PROBE: '1' };
    expect(ask({}, probe)).toContain(PULL_REQUEST);
    expect(ask({ prompt: 'hello' }, probe)).toContain('The hook works');
    claude('Stop', {}, probe);
    expect(ask({}, { WONTED_INTERNAL: '1' })).toBe('');
    expect(existsSync(file())).toBe(false);
  });

  test.each([
    ['missing', (index) => rmSync(index, { recursive: true })],
    ['damaged', (index) => writeFileSync(join(index, 'base.index'), 'rubbish')],
  ])('has an index that is %s rebuilt after the turn', async (_, harm) => {
    const { raw, ask, claude, learned, home } = taught();
    harm(join(home, 'index'));
    const event = { hook_event_name: 'UserPromptSubmit', cwd: PROJECT, prompt: ASK };
    expect(raw('claude-code', JSON.stringify(event))).toMatchObject({ status: 0, stdout: '' });

    claude('Stop');
    expect(await learned()).toMatchObject({ ok: true });
    expect(ask()).toContain(PULL_REQUEST);
  });

  test('takes over from a learner that died, reports its failure, and clears old files', async () => {
    const { claude, learned, file, home, raw } = newHooks();
    mkdirSync(file('sessions'), { recursive: true });
    writeFiles(file('sessions'), { 'old.given': '', 'new.given': '' });
    utimesSync(file('sessions', 'old.given'), 0, 0);
    writeFiles(home, { 'hook/learn.lock': String(raw('codex', '{}').pid), 'config.json': '{' });

    claude('Stop');
    expect(await learned()).toMatchObject({ ok: false, error: expect.stringContaining('config') });
    expect(readdirSync(file('sessions'))).toEqual(['new.given']);
  });
});
