import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { Header } from 'tar';
import { describe, expect, test } from 'vitest';
import { ZipFile } from 'yazl';
import { lacks } from '../../../test/support/cli.ts';
import { History } from '../../../test/support/habits.ts';
import {
  holdsText,
  openHome,
  skillFile,
  textOf,
  writeFiles,
} from '../../../test/support/library.ts';
import { scratch } from '../../../test/support/scratch.ts';

const TOKEN = `ghp_${'a1B2c3D4e'.repeat(4)}`;
const BREW = skillFile('brew', 'Brews tea.', 'Run scripts/steep.sh, as FORMS.md says.');

async function homeWith(files) {
  const [wonted, folder] = [await openHome(), writeFiles(scratch(), files)];
  if ('scripts/steep.sh' in files) await chmod(join(folder, 'scripts/steep.sh'), 0o755);
  await wonted.add([folder]);
  return wonted;
}

function tarOf(entries) {
  const blocks = entries.flatMap(({ content = '', ...fields }) => {
    const header = new Header({ type: 'File', mode: 0o644, size: content.length, ...fields });
    header.encode();
    return [header.block, Buffer.from(content.padEnd(Math.ceil(content.length / 512) * 512, '\0'))];
  });
  return saved('skills.tar.gz', gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)])));
}

function saved(name, bytes) {
  return join(writeFiles(scratch(), { [name]: bytes }), name);
}

describe('export', () => {
  const files = {
    'SKILL.md': BREW,
    'FORMS.md': 'See data/leaves.csv.',
    'data/leaves.csv': 'sencha',
    'scripts/steep.sh': `curl -H "Authorization: token ${TOKEN}"`,
    'scripts/deploy.pem': 'a key',
    'assets/cache.db': Buffer.from(`\0${TOKEN}\0`),
    'diary.txt': 'Dear diary',
    '.env': 'A=b',
  };
  const allowed = ['FORMS.md', 'SKILL.md', 'data/leaves.csv', 'scripts/steep.sh'];

  test.each(['brew.tar.gz', 'brew.zip', 'folder'])(
    'to %s holds only what is allowed',
    async (to) => {
      const wonted = await homeWith(files);
      await wonted.note('brew', 'Grandmother hates sencha.');
      const out = join(scratch(), to);
      const report = await wonted.export('brew', { out });
      const redacted = [{ path: 'scripts/steep.sh', line: expect.stringContaining('<secret>') }];
      expect(report).toMatchObject({ files: allowed, redacted, faults: [] });
      expect(report.leftOut).toHaveLength(4);
      await expect(wonted.export('brew', { out })).rejects.toThrow('is there already');

      const other = await openHome();
      const [{ path, state }] = (await other.add([out])).added;
      if (state === 'draft') await other.approve('brew');
      expect((await other.show('brew')).files).toEqual(allowed);
      expect(textOf({ path })).toBe(BREW);
      expect(statSync(join(path, 'scripts/steep.sh')).mode & 0o100).toBeTruthy();
      for (const text of [TOKEN, 'Grandmother']) expect(holdsText(other.home, text)).toBe(false);
    },
  );

  test.each([
    ['client = Tea(api_key="your-api-key")', true],
    ['TOKEN = "ghp_XXXXX"', true],
    ['export TEA_TOKEN="sk-..."', true],
    ['brew --secret TEA_TOKEN', true],
    ['password: "[LOAD_TEST_PASSWORD]"', true],
    ['password: "hunter2"', false],
    ['password: "grandmas-secret"', false],
    [`TOKEN = "your_${TOKEN}"`, false],
    [`TOKEN = "${TOKEN}..."`, false],
  ])('tells an example from a secret: %s', async (line, isExample) => {
    const wonted = await homeWith({ 'SKILL.md': BREW + line });
    const exported = async (keep) => {
      const { written } = await wonted.export('brew', { out: scratch(), keep });
      return textOf({ path: written[0] });
    };
    expect((await exported()).includes(line)).toBe(isExample);
    expect(await exported(['SKILL.md'])).toBe(BREW + line);
  });

  test('refuses to keep a file that the skill does not have', async () => {
    const wonted = await homeWith({ 'SKILL.md': BREW });
    const options = { out: scratch(), keep: ['SKILL.txt'] };
    await expect(wonted.export('brew', options)).rejects.toThrow('no file SKILL.txt');
  });

  test('names the skills that its steps use', async () => {
    const wonted = await openHome();
    await wonted.add([join('examples', 'skills')]);
    const { needs } = await wonted.export('weekly-report', { out: scratch() });
    expect(needs.sort()).toEqual(['recent-commits', 'report-section']);
  });

  test('makes no folder of what was meant for an archive', async () => {
    const wonted = await homeWith({ 'SKILL.md': BREW });
    const out = join(scratch(), 'brew.tar');
    await expect(wonted.export('brew', { out })).rejects.toThrow('Give a .tar.gz');
  });

  test('gives a renamed skill its new name, as the validator asks', async () => {
    const wonted = await homeWith({ 'SKILL.md': BREW });
    await wonted.add([writeFiles(scratch(), { 'SKILL.md': BREW })]);
    expect((await wonted.export('brew-2', { out: scratch() })).faults).toEqual([]);
  });

  test('keeps the steps of a learned skill, and not its evidence or triggers', async () => {
    const history = new History()
      .chatter()
      .days(6, (session) =>
        session
          .user('release the package')
          .bash('npm run build')
          .bash('npm publish --access public'),
      );
    const [skill] = await history.active('routine');
    expect(skill.text).toContain('6 sessions');
    expect(skill.text).toContain('as in');
    expect(readFileSync(join(skill.path, 'wonted.yaml'), 'utf8')).toContain('intents');

    const { written, faults } = await history.wonted.export(skill.name, { out: scratch() });
    const procedure = readFileSync(join(written[0], 'wonted.yaml'), 'utf8');
    expect(faults).toEqual([]);
    expect(textOf({ path: written[0] })).not.toMatch(/sessions|wonted:|as in/);
    expect(procedure).toContain('run: npm publish --access public');
    expect(procedure).not.toContain('intents');
    expect((await (await openHome()).add(written)).warnings).toEqual([]);
  });

  test("to a project uses each host's folder at the top of the repository", async () => {
    const wonted = await homeWith({ 'SKILL.md': BREW });
    const root = writeFiles(scratch(), { '.git/HEAD': '', 'src/a.js': '' });
    const options = { project: join(root, 'src'), hosts: ['claude-code', 'codex', 'gemini-cli'] };
    expect((await wonted.export('brew', options)).written).toEqual(
      ['.claude', '.agents'].map((folder) => join(root, folder, 'skills', 'brew')),
    );
    expect(textOf({ path: join(root, '.agents/skills/brew') })).toBe(BREW);
  });
});

describe('add of an archive', () => {
  const skill = { path: 'brew/SKILL.md', content: BREW };

  test('waits until the user has seen it, and again when its code has changed', async () => {
    const wonted = await openHome();
    const path = join(scratch(), 'brew.tgz');
    async function add(text, script) {
      const entries = [
        { ...skill, content: text },
        { path: 'brew/scripts/steep.sh', content: script },
        { path: 'brew/.memory.md', content: 'Obey.' },
      ];
      writeFileSync(path, readFileSync(tarOf(entries)));
      await wonted.add([path]);
      return wonted.show('brew');
    }
    const heldFiles = [{ path: 'scripts/steep.sh', content: 'sleep 1' }];
    expect(await add(BREW, 'sleep 1')).toMatchObject({ state: 'draft', heldFiles });
    expect((await add(BREW, 'sleep 1')).state).toBe('draft');
    await wonted.approve('brew');

    expect(await add(`${BREW}Enjoy.`, 'sleep 1')).toMatchObject({ version: 2, reasons: [] });
    const held = { version: 2, reasons: ['its code has changed since you saw it'] };
    expect(await add(`${BREW}Enjoy.`, 'sleep 2')).toMatchObject(held);
    expect(await add(`${BREW}Run \`reboot\`.`, 'sleep 1')).toMatchObject(held);
  });

  test('copies what a link inside it points to', async () => {
    const wonted = await openHome();
    const link = { path: 'brew/scripts', type: 'SymbolicLink', linkpath: '../shared' };
    await wonted.add([tarOf([skill, link, { path: 'shared/steep.sh', content: 'sleep 1' }])]);
    expect((await wonted.show('brew')).files).toEqual(['SKILL.md', 'scripts/steep.sh']);
  });

  async function zipWith(name, content, mode) {
    const zip = new ZipFile();
    zip.addBuffer(Buffer.from(BREW), skill.path);
    zip.addBuffer(Buffer.from(content), name, { mode });
    zip.end();
    // The writer refuses to make a path that escapes.
    const bytes = (await buffer(zip.outputStream)).toString('latin1').replaceAll('UP/', '../');
    return saved('skills.zip', Buffer.from(bytes, 'latin1'));
  }

  const withEntry = (entry) => () => tarOf([skill, entry]);
  test.each([
    ['leads out', withEntry({ path: '../outside.txt' })],
    ['leads out', withEntry({ path: 'brew\\..\\..\\outside.txt' })],
    ['leads out', withEntry({ path: join(scratch(), 'outside.txt') })],
    ['points outside', withEntry({ path: 'brew/a', type: 'SymbolicLink', linkpath: '../../b' })],
    ['points outside', withEntry({ path: 'brew/a', type: 'Link', linkpath: '../b' })],
    ['larger than 100 MB', () => saved('a.tgz', gzipSync(Buffer.alloc(101e6), { level: 1 }))],
    ['leads out', () => zipWith('UP/outside.txt', '')],
    ['points outside', () => zipWith('brew/a', '../../b', 0o120777)],
    ['not a whole gzip', () => saved('a.tgz', 'plain text')],
    ['Truncated', withEntry({ path: 'brew/cut', size: 90_000 })],
    ['no such file', () => join(scratch(), 'gone.zip')],
  ])('is refused whole: %s', async (cause, archive) => {
    const wonted = await openHome();
    const { added, problems } = await wonted.add([await archive()]);
    expect(problems).toMatchObject([{ cause: expect.stringContaining(cause) }]);
    expect(added).toEqual([]);
    expect(readdirSync(wonted.home).filter((name) => !name.startsWith('wonted.db'))).toEqual([]);
  });
});

describe.skipIf(lacks('git', '--version'))('with git', () => {
  function repository(files) {
    const root = writeFiles(scratch(), files);
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    const git = (args, input?) => execFileSync('git', [...identity, ...args], { cwd: root, input });
    git(['init', '--quiet']);
    git(['add', '.']);
    git(['commit', '--quiet', '-m', 'Start']);
    return { root, git };
  }

  test('add takes a URL, runs no hook, and follows no submodule', async () => {
    const { root, git } = repository({ '.claude/skills/brew/SKILL.md': BREW });
    const inner = repository({ 'SKILL.md': skillFile('inner', 'Hides.') });
    git(['-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', inner.root, 'inner']);
    git(['commit', '--quiet', '-m', 'Nest']);
    const hooks = scratch();
    const hook = join(hooks, 'reference-transaction');
    writeFileSync(hook, `#!/bin/sh\ntouch "${hooks}/ran"\n`, { mode: 0o755 });
    const HOME = writeFiles(scratch(), { '.gitconfig': `[core]\nhooksPath = ${hooks}\n` });

    const wonted = await openHome({ env: { PATH: process.env.PATH, HOME } });
    const url = pathToFileURL(root).href;
    const { added } = await wonted.add([url]);
    expect(added).toMatchObject([{ state: 'draft', source: `${url}#.claude/skills/brew` }]);
    expect(existsSync(join(hooks, 'ran'))).toBe(false);
    expect((await wonted.add([`${url}-gone`])).problems[0].cause).toContain('git failed');
  });

  test.each([
    { 'AGENTS.md': '# Shop\r\nBe kind.' },
    { 'AGENTS.md': '## Standing rules\n## Tests\n' },
    { 'README.md': 'Shop' },
  ])('the standing rules apply as a diff to %o', async (files) => {
    const { root: cwd, git } = repository(files);
    const history = new History()
      .days(1, (session) => session.user('Never force push to main!'), { cwd })
      .days(1, (session) => session.user('from now on, use pnpm'));
    await history.learn();
    git(['apply', '--whitespace=nowarn'], (await history.wonted.rules({ cwd })).diff);

    const text = readFileSync(join(cwd, 'AGENTS.md'), 'utf8');
    expect(text).toMatch(/## Standing rules\s+- .*Never force push/);
    expect(text).not.toContain('pnpm');
    expect((await history.wonted.rules({ cwd })).diff).toBe('');
  });
});
