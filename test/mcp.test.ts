import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, newCli, skillTree } from './support/cli.ts';
import { connect } from './support/mcp.ts';
import { lacksSandbox } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';
import { BROKEN_SCRIPT, SCRIPT, TEST, wordCount } from './support/word-count.ts';

const name = 'count-words';

test('it introduces itself, and its instructions name every tool', async () => {
  const { client } = await connect();
  const { tools } = await client.listTools();
  expect(client.getServerVersion().name).toBe('wonted');
  expect(Buffer.byteLength(client.getInstructions())).toBeLessThan(2000);
  expect(tools).toHaveLength(7);
  for (const tool of tools) expect(client.getInstructions()).toContain(tool.name);
});

test('a host that drops the instructions still learns how a skill is tested', async () => {
  const { tools } = await (await connect()).client.listTools();
  expect(tools.find((tool) => tool.name === 'create_skill').description).toContain('test_*.py');
});

test('it exits when stdin closes', async () => {
  const server = spawn(process.execPath, [CLI, 'mcp'], { env: newCli().env });
  server.stdin.write('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
  await once(server.stdout, 'data');
  server.stdin.end();
  expect(await once(server, 'exit')).toEqual([0, null]);
});

test('a failure is a result that says what to do', async () => {
  const { call, cli } = await connect();
  cli.json('add', skillTree({ tidy: 'Tidies a desk.' }));
  const failures = [
    ['read_skill', { name: 'tidi' }, 'Did you mean tidy?'],
    ['read_skill', { name: 'tidy', file: '../x' }, 'It has SKILL.md'],
    ['read_skill', { name: 'tidy', version: 4 }, 'versions 1 to 1'],
    ['search_skills', { query: 'tidy', cwd: 'here' }, 'absolute path'],
    ['create_skill', wordCount({ 'allowed-tools': 'Bash' }), 'allowed-tools'],
    ['give_feedback', { name: 'tidy', verdict: 'love' }, 'accept'],
  ];
  for (const [tool, input, advice] of failures) {
    expect(await call(tool, input)).toEqual({
      isError: true,
      text: expect.stringContaining(advice),
    });
  }
});

test('feedback steers search, and a note on a global skill stays in its project', async () => {
  const { call, cli } = await connect();
  cli.json('add', skillTree({ tidy: 'Tidies a desk.' }));
  const request = 'make room for the new monitor';
  await call('give_feedback', { name: 'tidy', verdict: 'accept', request });
  await call('add_note', { name: 'tidy', text: 'Keep the lamp.' });

  expect((await call('search_skills', { query: request })).text).toMatch(/use\..*- tidy/s);
  expect((await call('read_skill', { name: 'tidy' })).text).toContain('agent: Keep the lamp.');
  expect((await call('read_skill', { name: 'tidy', cwd: scratch() })).text).not.toContain('lamp');
  expect(cli.run('show', 'tidy').stdout).toContain('Keep the lamp.');
});

describe.skipIf(lacksSandbox)('with a sandbox (needs bubblewrap)', () => {
  test('create, fail, read the trace, repair, and find it', async () => {
    const { call, cli } = await connect();
    const search = async () => (await call('search_skills', { query: 'count the words' })).text;

    const created = await call('create_skill', wordCount({ files: [BROKEN_SCRIPT, TEST] }));
    expect(created.isError).toBe(true);
    expect(created.text).toMatch(/^Held.*wanted 3, got 1.*based_on 1/s);
    expect(await search()).not.toContain(name);
    expect((await call('read_skill', { name })).text).toMatch(/is draft.*Notes.*got 1/s);
    expect(cli.run('test', name)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('got 1'),
    });
    expect(cli.run('show', name).stdout).toContain('wc -l');

    const repair = { name, based_on: 1, reason: 'it counted lines', files: [SCRIPT] };
    const repaired = await call('update_skill', repair);
    expect(repaired).toEqual({
      isError: false,
      text: expect.stringMatching(/active at version 2/),
    });
    expect(await search()).toContain(`- ${name}`);
    expect((await call('read_skill', { name, file: SCRIPT.path })).text).toBe(SCRIPT.content);
    expect(existsSync(join(cli.json('show', name).path, SCRIPT.path))).toBe(true);
    expect(cli.json('test', name)).toMatchObject({ version: 2, status: 'passed' });

    const late = await call('update_skill', { ...repair, files: [], instructions: 'Guess.' });
    expect(late.isError).toBe(true);
    expect(late.text).toMatch(/^Refused.*latest is version 2.*- scripts\/count.sh/s);
  });

  test('tests that are running end when stdin closes, and nothing is stored', async () => {
    const cli = newCli({ TMPDIR: scratch() });
    const { client, call } = await connect(cli);
    const files = [SCRIPT, { ...TEST, content: 'touch began; sleep 100' }];
    const creating = call('create_skill', wordCount({ files })).catch(() => 'closed');
    const leftovers = () => readdirSync(cli.env.TMPDIR, { recursive: true }).join();
    await expect.poll(leftovers, { timeout: 30_000 }).toContain('began');

    await client.close();
    expect([await creating, leftovers(), cli.json('list')]).toEqual(['closed', '', []]);
  });

  test("another project's skill cannot be found, read or changed", async () => {
    const { call, cli } = await connect();
    await call('create_skill', wordCount());
    const cwd = scratch();
    const calls = {
      read_skill: {},
      update_skill: { based_on: 1, reason: 'mine', instructions: 'Guess.' },
      add_note: { text: 'Mine.' },
      give_feedback: { verdict: 'reject' },
    };
    for (const [tool, input] of Object.entries(calls)) {
      const result = await call(tool, { name, cwd, ...input });
      expect(result).toEqual({ isError: true, text: `No skill is named "${name}".` });
    }
    expect((await call('search_skills', { query: 'count words', cwd })).text).not.toContain(name);

    expect((await call('create_skill', wordCount({ cwd }))).text).toContain('Its name is');
    const [first, second] = cli.json('list');
    expect(first).toMatchObject({ name, version: 1 });
    expect(cli.json('show', second.name).text).toContain(`name: "${second.name}"`);
  });
});
