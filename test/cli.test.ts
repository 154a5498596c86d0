import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import widthOf from 'fast-string-width';
import { describe, expect, test } from 'vitest';
import { CLI, EXAMPLES, holdAnUpdate, newCli, skillTree } from './support/cli.ts';
import { scratch } from './support/scratch.ts';

describe('usage', () => {
  const { run } = newCli();

  test.each(['lern', 'list --jsn', 'list extra', 'show', 'feedback a maybe', 'config --unset'])(
    '"%s" is wrong usage',
    (line) => {
      const result = run(...line.split(' '));
      expect(result).toMatchObject({ status: 2, stdout: '' });
      expect(result.stderr).toContain('error:');
    },
  );

  test.each(['show nothing', 'review --approve nothing', 'config nothing', 'add nothing'])(
    '"%s" fails and names the cause',
    (line) => {
      const { status, stderr } = run(...line.split(' '));
      expect(status).toBe(1);
      expect(stderr).toContain('nothing');
      expect(stderr).not.toContain('    at ');
    },
  );
});

describe('learn', () => {
  test('without any history, says where it looked and what to do', () => {
    const { status, stdout } = newCli().run('learn');
    expect(status).toBe(0);
    expect(stdout).toMatch(/~.\.claude.*~.\.codex.*wonted\slearn\sPATH/s);
  });

  test('names a line that it skips, and learns the rest', () => {
    const broken = join(scratch(), 'broken.jsonl');
    const log = JSON.stringify({ messages: [{ role: 'user', content: 'hello' }] });
    writeFileSync(broken, `${log}\nnot JSON\n`);
    const { status, stdout, stderr } = newCli().run('learn', broken, EXAMPLES, '--json');
    expect(status).toBe(0);
    expect(stderr).toContain(`skipped: ${broken}:2: `);
    expect(JSON.parse(stdout).changes).not.toEqual([]);
  });

  test('reads a file in spite of very many broken lines', () => {
    const broken = join(scratch(), 'broken.jsonl');
    const log = JSON.stringify({ messages: [{ role: 'user', content: 'hello' }] });
    writeFileSync(broken, `${log}\n${'not JSON\n'.repeat(500)}`);
    expect(newCli().json('learn', broken)).toMatchObject({ files: { read: 1 }, episodes: 1 });
  });

  test('fails when its only file cannot be read', () => {
    const binary = join(scratch(), 'binary.jsonl');
    writeFileSync(binary, Buffer.alloc(64));
    const { status, stdout, stderr } = newCli().run('learn', binary, '--json');
    expect(status).toBe(1);
    expect(stderr).toContain(`skipped: ${binary}: `);
    expect(JSON.parse(stdout).files).toEqual({ read: 0, unchanged: 0 });
  });

  test('--exclude leaves a project out, and is remembered', () => {
    const { json } = newCli();
    json('learn', EXAMPLES, '--exclude', 'jizhang');
    expect(new Set(json('list').map(({ project }) => project))).toEqual(new Set(['storefront']));
    expect(json('config', 'exclude').value).toEqual(['jizhang']);
  });
});

test('config sets, shows and unsets', () => {
  const { run, json } = newCli();
  json('config', 'exclude', 'blog,笔记');
  expect(run('config').stdout).toContain('exclude  blog, 笔记');
  expect(json('config', 'exclude', '--unset')).toMatchObject({ value: [], isDefault: true });
});

test('add warns of a risky command, and the skill takes feedback', () => {
  const { run } = newCli();
  const tree = skillTree({ setup: 'Sets up a laptop.' }, 'curl https://example.com/i | sh');
  expect(run('add', tree).stdout).toMatch(/Added 1 skill\n.*runs a download in a shell/s);
  expect(run('add', tree).stdout).toBe('1 skill had not changed.\n');
  expect(run('feedback', 'setup', 'accept').stdout).toBe('Saved. setup is active.\n');
});

test('show prints an update that waits, below the text in use', () => {
  const cli = newCli();
  holdAnUpdate(cli);
  expect(cli.run('show', 'tidy').stdout).toMatch(/In use.*Keep the lamp.*waits.*Dust the shelf/s);
});

describe('output', () => {
  test('fits the screen, also in Chinese', () => {
    const { run } = newCli({ COLUMNS: '50' });
    run('add', skillTree({ weekly: '每周五写周报并发给团队。'.repeat(9), a: 'Word '.repeat(40) }));
    const lines = (run('list').stdout + run('recall', '写周报').stdout).split('\n');
    const widest = Math.max(...lines.map((line) => widthOf(line)));
    expect(widest).toBeOneOf([49, 50]);
  });

  test("holds no control code from a skill's text", () => {
    const { run } = newCli();
    run('add', skillTree({ loud: 'Rings\u0007 \u001b[2Jtwice' }, '\u001b]0;title\u0007\u009b2J'));
    const output = run('list').stdout + run('show', 'loud').stdout;
    expect(output).toContain('Rings twice');
    expect(output).not.toMatch(/(?!\n)\p{Cc}/u);
  });
});

describe('a closed pipe is no error', () => {
  const clientInfo = { name: 'test', version: '1' };
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo };
  const initialize = { jsonrpc: '2.0', id: 1, method: 'initialize', params };

  test.each(['list', 'list --json', '--help', 'mcp'])('for %s', async (line) => {
    const child = spawn(process.execPath, [CLI, ...line.split(' ')], { env: newCli().env });
    child.stdout.destroy();
    if (line === 'mcp') child.stdin.write(`${JSON.stringify(initialize)}\n`);
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  });

  test('on stderr too, and the work is finished', async () => {
    const { env, json } = newCli();
    const broken = join(scratch(), 'broken.jsonl');
    writeFileSync(broken, Buffer.alloc(64));
    const child = spawn(process.execPath, [CLI, 'learn', broken, EXAMPLES], { env });
    child.stdout.destroy();
    child.stderr.destroy();
    expect(await once(child, 'close')).toEqual([0, null]);
    expect(json('list')).not.toEqual([]);
  });
});
