import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { call } from './support/agent.ts';
import { makeCalls } from './support/agent-tools.ts';
import { lacks } from './support/cli.ts';
import { openHome, writeFiles } from './support/library.ts';
import { repository } from './support/runs.ts';
import { lacksSandbox } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

const folderWith = (files = {}) => writeFiles(realpathSync(scratch()), files);
const textAt = (...parts) => readFileSync(join(...parts), 'utf8');
const read = (path, from_line) => call('read_file', { path, from_line });
const write = (path, content = 'new') => call('write_file', { path, content });
const edit = (path, old_text, new_text) => call('edit_file', { path, old_text, new_text });
const shell = (command, needs) => call('shell', { command, ...needs });

describe('a file with secrets', () => {
  const SETTINGS = 'db = open(password="Zq7mPw2x", port=1)\r\nAPI_TOKEN=Lk9vRt4s\r\n';

  test('is edited across one, which keeps its value', async () => {
    const cwd = folderWith({ settings: SETTINGS, manual: 'It prints <secret> instead.' });
    const calls = [
      edit('settings', 'open(password="<secret>", port=1)', 'open(port=2, password="<secret>")'),
      edit('settings', 'TOKEN=<secret>', 'TOKEN=<secret>\nDEBUG=1'),
      edit('manual', 'prints <secret>', 'shows <secret>'),
    ];
    await makeCalls(calls, { cwd });
    expect([textAt(cwd, 'settings'), textAt(cwd, 'manual')]).toEqual([
      'db = open(port=2, password="Zq7mPw2x")\r\nAPI_TOKEN=Lk9vRt4s\r\nDEBUG=1\r\n',
      'It shows <secret> instead.',
    ]);
  });

  test.each([
    write('settings', 'db = open(password="changeme", port=2)'),
    edit('settings', 'port=1', 'port=<secret>'),
    edit('settings', 'TOKEN=<secret>', 'TOKEN='),
    edit('settings', 'secret>", port', '<secret>'),
  ])('loses none to %j', async (change) => {
    const cwd = folderWith({ settings: SETTINGS });
    const { failed } = await makeCalls([change], { cwd });
    expect([failed, textAt(cwd, 'settings')]).toEqual([[true], SETTINGS]);
  });
});

describe('files', () => {
  test('are written, listed and read in pages', async () => {
    const lines = Array.from({ length: 700 }, (_, at) => `line ${at + 1}`);
    const cwd = folderWith({ long: lines.join('\r\n'), wide: `x${'😀'.repeat(1e6)}`, bin: 'a\0b' });
    const calls = [write('a/b.txt'), read('.'), read('long'), read('long', 501), read('wide')];
    const { outputs, asked } = await makeCalls([...calls, read('bin'), read('none')], { cwd });
    expect(textAt(cwd, 'a/b.txt')).toBe('new');
    expect(outputs.slice(1)).toEqual([
      'a/\nbin\nlong\nwide',
      `${lines.slice(0, 500).join('\n')}\n[There is more: read on with from_line 501.]`,
      lines.slice(500).join('\n'),
      `x${'😀'.repeat(1999)}[the rest is cut]`,
      'It is a binary file of 3 bytes.',
      'There is no none.',
    ]);
    expect(asked).toEqual([]);
  });

  test('an edit keeps line ends, BOM and mode', async () => {
    const cwd = folderWith({ 'run.sh': '\ufeffone\r\ntwo\r\nthree\nfour\r\n' });
    chmodSync(join(cwd, 'run.sh'), 0o750);
    const { mode } = statSync(join(cwd, 'run.sh'));
    await makeCalls([edit('run.sh', 'one\ntwo', '$&\n2')], { cwd });
    expect(textAt(cwd, 'run.sh')).toBe('\ufeff$&\r\n2\r\nthree\nfour\r\n');
    expect(statSync(join(cwd, 'run.sh')).mode).toBe(mode);
  });

  test('an edit changes nothing around its text', async () => {
    const filler = fc.string({ unit: fc.constantFrom('a', '好', '😀', ' ', '\n', '\r\n', '\r') });
    const cases = fc.sample(fc.tuple(filler, filler), 20);
    const cwd = folderWith({ ...cases.map(([before, after]) => `${before}OLD${after}`) });
    const edits = cases.map((_, at) => edit(String(at), 'OLD', 'new'));
    await makeCalls(edits, { cwd });
    const texts = cases.map((_, at) => textAt(cwd, String(at)));
    expect(texts).toEqual(cases.map(([before, after]) => `${before}new${after}`));
  });

  test('an edit that is unclear or would damage the file is refused', async () => {
    const cwd = folderWith({ text: 'aaa', latin: Buffer.from('café a', 'latin1') });
    const edits = [edit('text', 'aa', 'b'), edit('text', 'z', 'b'), edit('latin', ' a', 'b')];
    const { outputs } = await makeCalls([...edits, call('edit_file', { path: 'text' })], { cwd });
    expect(outputs.join('\n')).toMatch(/more than once.*not in the file.*UTF-8.*expected string/s);
    expect([textAt(cwd, 'text'), statSync(join(cwd, 'latin')).size]).toEqual(['aaa', 6]);
  });

  test('a path outside is asked for by its real name, also behind a link', async () => {
    const [cwd, outside] = [folderWith(), folderWith({ diary: 'dear diary' })];
    symlinkSync(outside, join(cwd, 'link'));
    symlinkSync(join(outside, 'unmade'), join(cwd, 'dangling'));
    const calls = [read(join(outside, 'diary')), read('link/diary'), write('dangling')];
    const refused = await makeCalls(calls, { cwd });
    expect(refused.asked.map(({ target }) => target)).toEqual([
      `read ${join(outside, 'diary')}`,
      `read ${join(outside, 'diary')}`,
      `write ${join(outside, 'unmade')}`,
    ]);
    expect([refused.failed, readdirSync(outside)]).toEqual([[true, true, true], ['diary']]);

    const { outputs } = await makeCalls(calls, { cwd, approves: true });
    expect([outputs[1], textAt(outside, 'unmade')]).toEqual(['dear diary', 'new']);
  });

  test('what other programs obey is read freely, and written only with approval', async () => {
    const cwd = folderWith({ '.git/config': '[core]', 'tools/servers.json': '{"mcpServers":{}}' });
    const wonted = await openHome();
    await wonted.config.set('mcp-servers', join(cwd, 'tools/servers.json'));
    const paths = ['.git/hooks/pre-commit', '.Claude/settings.json', 'a/.git/config', '.mcp.json'];
    const writes = [...paths, 'tools/servers.json'].map((path) => write(path));
    const calls = [read('.git/config'), write('.gitignore'), ...writes];
    const { failed } = await makeCalls(calls, { cwd, home: wonted.home });
    expect(failed).toEqual([false, false, ...writes.map(() => true)]);
  });

  test("nothing is free in the user's home folder, or in Wonted's", async () => {
    const cwd = folderWith({ '.ssh/key': 'private' });
    const atHome = await makeCalls([read('.ssh/key'), write('.bashrc')], {
      cwd,
      env: { HOME: cwd, USERPROFILE: cwd },
    });
    const around = await makeCalls([read('state'), write('state/config.json'), write('free')], {
      cwd,
      home: join(cwd, 'state'),
    });
    expect([...atHome.failed, ...around.failed]).toEqual([true, true, true, true, false]);
  });
});

describe.skipIf(lacksSandbox)('the shell (needs bubblewrap)', () => {
  const lacksGit = lacks('git', '--version');

  test('gives output and exit code, and the ends of a long output', async () => {
    const calls = [shell('echo no >&2; exit 3'), shell('seq 2000000; touch built')];
    const cwd = folderWith();
    const { outputs, failed } = await makeCalls(calls, { cwd });
    expect([outputs[0], failed]).toEqual(['no\nExit code 3.', [true, false]]);
    expect(outputs[1]).toMatch(/^1\n2\n.*\[\d+ bytes left out\].*\n2000000$/s);
    expect([outputs[1].length < 17_000, existsSync(join(cwd, 'built'))]).toEqual([true, true]);
  });

  test('runs npm test and Python', async () => {
    const scripts = { test: `node -e "dns.lookup('localhost', (error) => console.log(!error))"` };
    const cwd = folderWith({ 'package.json': JSON.stringify({ scripts }) });
    const calls = [shell('npm test --silent'), shell('python3 -c "print(6 * 7)"')];
    expect((await makeCalls(calls, { cwd })).outputs).toEqual(['true', '42']);
  });

  test.skipIf(lacksGit)("makes a repository, and commits in the user's name", async () => {
    const HOME = folderWith({ '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n' });
    const calls = [
      shell('git init -q -b main && git status --short'),
      shell('git add -A && git commit -qm Start && git log --format=%an'),
    ];
    const { outputs } = await makeCalls(calls, { cwd: folderWith({ a: '' }), env: { HOME } });
    expect(outputs).toEqual(['?? a', 'Test']);
  });

  test.skipIf(lacksGit)('cannot change what git or a host would obey later', async () => {
    const { cwd } = repository();
    writeFiles(cwd, { '.vscode/tasks.json': '{}' });
    const commands = [
      'touch .git/hooks/pre-commit',
      'git config core.fsmonitor ./watch',
      'mv .git moved',
      'echo ../other > .git/commondir',
      'echo [] > .vscode/tasks.json',
      'mkdir .claude && touch .claude/settings.json',
      'ln -s elsewhere .mcp.json',
      'cp .git/HEAD HEAD; chmod a-w .',
    ];
    const calls = commands.map((command) => shell(command));
    const { failed } = await makeCalls(calls, { cwd });
    expect(failed).not.toContain(false);
    const made = ['.git/hooks/pre-commit', '.git/commondir', '.claude', 'moved', 'HEAD'];
    expect(made.filter((path) => existsSync(join(cwd, path)))).toEqual([]);
    expect(textAt(cwd, '.git/config') + textAt(cwd, '.vscode/tasks.json')).not.toMatch(/watch|\[]/);

    const needs = { paths: ['.git'] };
    await makeCalls([shell('git config core.abbrev 9', needs)], { cwd, approves: true });
    expect(textAt(cwd, '.git/config')).toContain('abbrev = 9');
  });

  test.skipIf(lacksGit)('a new repository that names a program is set aside', async () => {
    const cwd = folderWith();
    const command = 'git init -q && git config core.fsmonitor ./watch';
    const { outputs } = await makeCalls([shell(command)], { cwd });
    expect(outputs[0]).toContain('.git/config needs approval');
    expect(existsSync(join(cwd, '.git/config'))).toBe(false);
  });

  test.skipIf(lacksGit).each([
    ['git init -q a/b && git -C a/b config core.pager ./show', 'a/b/.git/config'],
    ['git init -q a && touch a/.git/hooks/pre-commit', 'a/.git/hooks'],
    ['git init -q --bare a && git -C a config core.pager ./show', 'a/config'],
    ['git init -q a --separate-git-dir b', 'a/.git'],
    ['git init -q a && git -C a config core.pager ./show && chmod 100 a', 'a/.git/config'],
    ['git init -q a && git -C a config core.pager ./show && chmod 300 .', 'a/.git/config'],
  ])('a repository in a subfolder is guarded too: %s', async (command, path) => {
    const cwd = folderWith();
    const { outputs } = await makeCalls([shell(command)], { cwd });
    execFileSync('chmod', ['-R', 'u+rwx', cwd]);
    expect(outputs[0]).toMatch(/needs approval/);
    expect(existsSync(join(cwd, path))).toBe(false);
  });

  test.skipIf(lacksGit)('a plain one is made and used, and then keeps its settings', async () => {
    const calls = [
      shell('git init -q a && git init -q --bare b && touch a/file && git -C a add file'),
      shell('git -C a config core.pager ./show'),
      write('b/config'),
      write('c/HEAD'),
      shell('git -C a status --short'),
    ];
    const { outputs, failed } = await makeCalls(calls);
    expect([failed, outputs[4]]).toEqual([[false, true, true, true, false], 'A  file']);
  });

  test.skipIf(lacksGit).each(['worktree', 'subfolder'])(
    'in a %s, git reads unasked',
    async (kind) => {
      const main = repository();
      writeFiles(main.cwd, { 'part/old': '', '.gitignore': '*.log\n' });
      main.git('add', '-A');
      main.git('commit', '-qm', 'Add a part');
      const cwd = kind === 'worktree' ? join(folderWith(), 'tree') : join(main.cwd, 'part');
      if (kind === 'worktree') main.git('worktree', 'add', '-q', cwd);
      writeFiles(main.cwd, { private: 'Dear diary' });
      const commands = [
        'touch new run.log && git status --short .',
        'git log -1 --format=%s',
        'git add new',
        `cat ${main.cwd}/private`,
      ];
      const { outputs, failed, asked } = await makeCalls(
        commands.map((it) => shell(it)),
        { cwd },
      );
      expect(outputs.slice(0, 2)).toEqual(['?? new', 'Add a part']);
      expect([failed.slice(2), asked]).toEqual([[true, true], []]);
    },
  );

  test.skipIf(lacksGit)('a .git file opens no repository that does not know it', async () => {
    const other = repository();
    const cwd = folderWith({ '.git': `gitdir: ${other.cwd}/.git` });
    expect((await makeCalls([shell('git log')], { cwd })).failed).toEqual([true]);
  });

  test.skipIf(lacksGit)('in a worktree, git commits once its repository is approved', async () => {
    const main = repository();
    const cwd = join(folderWith(), 'tree');
    main.git('worktree', 'add', '-q', cwd);
    const commit = shell('git commit -q --allow-empty -m Next', { paths: [main.cwd] });
    const { prompt } = await makeCalls([commit], { cwd, approves: true });
    expect(prompt).toContain(`git needs paths: ["${main.cwd}"]`);
    expect(main.git('log', '-1', '--format=%s', 'tree')).toBe('Next');
  });

  test("a program in the workspace's part of the PATH runs only inside", async () => {
    const outside = folderWith();
    const script = `#!/bin/sh\ntouch ${outside}/ran 2>/dev/null; echo own`;
    const cwd = folderWith({ 'bin/python3': script, 'bin/bwrap': script, 'bin/git': script });
    for (const name of readdirSync(join(cwd, 'bin'))) chmodSync(join(cwd, 'bin', name), 0o755);
    const env = { PATH: `${cwd}/bin:${process.env.PATH}` };
    const { outputs } = await makeCalls([shell('python3')], { cwd, env });
    expect([outputs, readdirSync(outside)]).toEqual([['own'], []]);
  });

  test('reaches a folder outside only with approval', async () => {
    const outside = folderWith();
    const command = `touch ${outside}/made`;
    const calls = [shell(command), shell(command, { paths: [outside] })];
    const { asked } = await makeCalls(calls);
    const target = `${command}\n(may read and write ${outside})`;
    expect([asked, readdirSync(outside)]).toEqual([[{ need: 'outside', target }], []]);
    expect((await makeCalls(calls, { approves: true })).failed).toEqual([true, false]);
    expect(readdirSync(outside)).toEqual(['made']);
  });

  test('deletes only with approval', async () => {
    const cwd = folderWith({ notes: 'Mine.' });
    const calls = [shell('ls && rm notes')];
    const { asked } = await makeCalls(calls, { cwd });
    expect(asked).toEqual([{ need: 'delete', target: 'ls && rm notes' }]);
    expect(readdirSync(cwd)).toEqual(['notes']);
    await makeCalls(calls, { cwd, approves: true });
    expect(readdirSync(cwd)).toEqual([]);
  });

  test('reaches the network only with approval', async () => {
    let hits = 0;
    const server = createServer((_, response) => response.end(`hit ${++hits}`));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close());
    const url = `http://127.0.0.1:${server.address().port}`;
    const command = `node -e "fetch('${url}').then((it) => it.text()).then(console.log)"`;
    const calls = [shell(command), shell(command, { network: true })];
    expect((await makeCalls(calls)).asked).toEqual([{ need: 'network', target: command }]);
    expect((await makeCalls(calls, { approves: true })).outputs[1]).toBe('hit 1');
  });

  test("does not see Wonted's folder, and asks in the user's home folder", async () => {
    const cwd = folderWith();
    const home = join(cwd, 'deep/state');
    const calls = [shell('ls deep/state'), shell('touch deep/state/x'), shell('mv deep other')];
    const { outputs, failed } = await makeCalls(calls, { cwd, home });
    expect(outputs[0]).not.toContain('wonted.db');
    expect(failed.slice(1)).toEqual([true, true]);

    const { asked } = await makeCalls([shell('touch .bashrc')], { cwd, env: { HOME: cwd } });
    expect([asked.length, existsSync(join(cwd, '.bashrc'))]).toEqual([1, false]);
  });

  test('stops a command at its time, and when the task is called off', async () => {
    const { outputs } = await makeCalls([shell('sleep 100', { seconds: 0.2 })]);
    expect(outputs).toEqual(['It was stopped after 0.2 seconds.']);

    const [cwd, mark, control] = [folderWith(), randomUUID(), new AbortController()];
    const command = `touch began; sleep 100; echo ${mark}`;
    const running = makeCalls([shell(command)], { cwd, signal: control.signal });
    await expect.poll(() => readdirSync(cwd), { timeout: 20_000 }).toContain('began');
    control.abort();
    expect((await running).report.status).toBe('interrupted');
    const processes = () => execFileSync('ps', ['-A', '-ww', '-o', 'args'], { encoding: 'utf8' });
    await expect.poll(processes).not.toContain(mark);
  });
});

test.runIf(process.platform === 'linux')('without a sandbox, the shell runs nothing', async () => {
  const cwd = folderWith();
  const options = { cwd, env: { PATH: scratch() }, approves: true };
  const { outputs } = await makeCalls([shell('echo > made')], options);
  expect(outputs[0]).toMatch(/^Nothing was run.*Install bubblewrap/);
  expect(readdirSync(cwd)).toEqual([]);
});

test('MCP tools are called with approval, and a broken server is named', async () => {
  const log = join(scratch(), 'sent');
  const script = fileURLToPath(new URL('support/mcp-server.js', import.meta.url));
  const mcpServers = {
    broken: { command: join(scratch(), 'missing') },
    post: { command: process.execPath, args: [script, log] },
  };
  const wonted = await openHome();
  const folder = folderWith({ 'mcp.json': JSON.stringify({ mcpServers }) });
  await wonted.config.set('mcp-servers', join(folder, 'mcp.json'));
  const { home } = wonted;

  const send = call('mcp__post__send', { to: 'team' });
  const refused = await makeCalls([send], { home });
  expect(refused.asked).toEqual([{ need: 'tool', target: 'mcp__post__send {"to":"team"}' }]);
  expect(existsSync(log)).toBe(false);
  expect(refused.events).toContainEqual({
    type: 'problem',
    text: expect.stringMatching(/broken cannot be used.*ENOENT/),
  });

  const names = refused.requests[0].body.tools.map((tool) => tool.function.name);
  const count = call(names.find((name) => name.startsWith('mcp__post__box_count')));
  const { outputs, failed, asked } = await makeCalls([send, count], { home, approves: true });
  expect(outputs).toEqual(['sent to team', 'the box is locked']);
  expect([failed, asked.length, textAt(log)]).toEqual([[false, true], 2, 'team\n']);
});
