import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '../../test/support/library.ts';
import { lacksSandbox } from '../../test/support/sandbox.ts';
import { scratch } from '../../test/support/scratch.ts';
import { openSandbox } from './sandbox.ts';

const LIMITS = { seconds: 30, megabytes: 512, outputBytes: 10_000 };
const { HOME } = process.env;
const processes = () => execFileSync('ps', ['-A', '-ww', '-o', 'args'], { encoding: 'utf8' });

describe.skipIf(lacksSandbox)('the sandbox (needs bubblewrap)', () => {
  let sandbox = { run() {} };
  beforeAll(async () => {
    sandbox = await openSandbox({ ...process.env, INHERITED: 'from-the-parent' });
  });
  const run = (command, job = {}) =>
    sandbox.run({ command, folder: scratch(), ...job, limits: { ...LIMITS, ...job.limits } });
  const shell = (script, job) => run(['sh', '-c', script], job);

  test('keeps what is written in the work folder, and passes arguments as they are', async () => {
    const folder = writeFiles(join(scratch(), 'a b'), { 'in.txt': 'given' });
    const script = 'cat in.txt; mktemp >/dev/null && echo "$1" > out.txt; exit 3';
    const exit = await run(['sh', '-c', script, 'sh', '$(id); 你好'], { folder });
    expect(exit).toEqual({ code: 3, output: 'given' });
    expect(readFileSync(join(folder, 'out.txt'), 'utf8')).toBe('$(id); 你好\n');
  });

  test('fails a write outside, also through a link', async () => {
    const [folder, outside] = [scratch(), scratch()];
    symlinkSync(outside, join(folder, 'link'));
    for (const path of [join(outside, 'file'), 'link/file']) {
      expect((await shell(`echo x > ${path}`, { folder })).code).toBeGreaterThan(0);
    }
    expect(existsSync(join(outside, 'file'))).toBe(false);
  });

  test('fails a read of a home file', async () => {
    writeFiles(HOME, { 'diary.txt': 'dear diary' });
    const { code, output } = await shell(`cat ${HOME}/diary.txt ~/diary.txt`);
    expect(code).toBe(1);
    expect(output).not.toContain('dear diary');
  });

  test('inherits no variable', async () => {
    process.env.INHERITED = 'from-the-parent';
    const { output } = await run(['env']);
    expect(output).toContain('LANG=');
    expect(output).not.toContain('from-the-parent');
  });

  test('fails a connection to a loopback server', async () => {
    let hits = 0;
    const server = createServer((_, response) => response.end(String(++hits)));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close());
    const url = `http://127.0.0.1:${server.address().port}`;

    const { output } = await run(['node', '-e', `http.get('${url}')`]);
    expect(output).toMatch(/ECONNREFUSED|EPERM/);
    expect(await (await fetch(url)).text()).toBe('1');
  });

  test('ends an endless loop, and leaves no process', async () => {
    const mark = randomUUID();
    const loop = `sh -c 'echo began; while :; do sleep 1; done' ${mark}`;
    const exit = await shell(`${loop} & ${loop}`, { limits: { seconds: 2 } });
    expect(exit).toEqual({ output: 'began\nbegan\n', exceeded: 'time' });
    await expect.poll(processes).not.toContain(mark);
  });

  test('ends what a finished command left running', async () => {
    const mark = randomUUID();
    expect((await shell(`sh -c 'sleep 100; :' ${mark} &`)).code).toBe(0);
    await expect.poll(processes).not.toContain(mark);
  });

  test('ends a command that is called off', async () => {
    await expect(run(['sleep', '100'], { signal: AbortSignal.timeout(100) })).rejects.toThrow();
  });

  test('limits output', async () => {
    const { exceeded, output } = await run(['yes']);
    expect([exceeded, output.length]).toEqual(['output', LIMITS.outputBytes]);
  });

  test.runIf(process.platform === 'linux')('limits memory', async () => {
    const allocate = (megabytes) => run(['node', '-e', `Buffer.alloc(${megabytes}e6, 1)`]);
    expect((await allocate(50)).code).toBe(0);
    expect((await allocate(700)).output).toMatch(/allocation failed/i);
  });

  test('runs a Python that lies in the home folder, and shows nothing beside it', async () => {
    const prefix = writeFiles(join(HOME, '.local'), { 'share/token': 'private' });
    execFileSync('python3', ['-m', 'venv', '--without-pip', prefix]);
    const theirs = await openSandbox({ HOME, PATH: `${prefix}/bin:${process.env.PATH}` });
    const script = `python3 -c 'import sys; print(sys.prefix)'; cat ${prefix}/share/token`;
    const job = { command: ['sh', '-c', script], folder: scratch(), limits: LIMITS };
    const { code, output } = await theirs.run(job);
    expect(output.split('\n')).toContain(prefix);
    expect(code).toBe(1);
  });
});

test.runIf(process.platform === 'linux')(
  'without bubblewrap, it says what to install',
  async () => {
    const { lacking } = await openSandbox({ PATH: scratch() });
    expect(lacking).toMatch(/bwrap was not found.*Install bubblewrap/);
  },
);
