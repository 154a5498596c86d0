import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { zipOf } from './support/chat-exports.ts';
import { lacks } from './support/cli.ts';
import { jsonLines } from './support/history-files.ts';
import { openHome, refund, skillFile, textOf, writeFiles } from './support/library.ts';
import { homeWith } from './support/runs.ts';
import { NOT_UTF8, OTHER_ENCODINGS, SAVINGS } from './support/saving.ts';
import { scratch } from './support/scratch.ts';

const DESCRIPTION = 'Brews café tea, 泡茶.';
const SKILL = skillFile('brew', DESCRIPTION, '# Brew\n\nBoil water.');
const PROCEDURE = `description: ${DESCRIPTION}\nsteps:\n  - output: |-\n      café\n      茶\n`;
const LESSON = '# Ship the café\n\n- `npm test`\n- `npm publish`\n';
const CONFIG = '{\n  "exclude": ["café"]\n}\n';
const READS_FILE = { quote: 'parameters: {text: {type: file}}\nsteps: [output: "{{text}}"]' };

const folderWith = (files) => writeFiles(scratch(), files);
const fileWith = (name, content) => join(folderWith({ [name]: content }), name);
const causesIn = ({ problems }) => problems.map(({ cause }) => cause);

/** A home whose user keeps this file in the folder of Claude Code. */
function homeOfUserWith(path, content) {
  const HOME = folderWith({ [`.claude/${path}`]: content });
  return openHome({ env: { HOME, USERPROFILE: HOME } });
}

describe.each(SAVINGS)('saved with %s', (_, saved) => {
  test('a skill has its name and description, and is exported under a new name', async () => {
    const wonted = await openHome();
    const tree = folderWith({
      'a/SKILL.md': SKILL,
      'b/skill.md': saved(SKILL.replace('Boil', 'Heat')),
    });
    const { added } = await wonted.add([tree]);
    expect(added).toMatchObject([
      { name: 'brew', description: DESCRIPTION },
      { name: 'brew-2', description: DESCRIPTION },
    ]);
    const { written, faults } = await wonted.export('brew-2', { out: scratch() });
    expect(faults).toEqual([]);
    expect(textOf({ path: written[0] }).match(/name:.*/g)).toEqual(['name: "brew-2"']);
  });

  test("a skill in a host's folder is found", async () => {
    const wonted = await homeOfUserWith('skills/tea/SKILL.md', saved(SKILL));
    await wonted.learn();
    expect(await wonted.list()).toMatchObject([{ name: 'brew', description: DESCRIPTION }]);
  });

  test('a procedure runs', async () => {
    const { wonted, run } = await homeWith(READS_FILE);
    await wonted.add([folderWith({ 'brew/wonted.yaml': saved(PROCEDURE) })]);
    expect((await run('brew')).output).toBe('café\n茶');
    const { output } = await run('quote', { values: { text: fileWith('a', saved('café\n茶\n')) } });
    expect(output.trim()).toBe('café\n茶');
  });

  test('a lesson and the settings are the same', async () => {
    const wonted = await openHome({ home: folderWith({ 'config.json': saved(CONFIG) }) });
    expect((await wonted.config.get('exclude')).value).toEqual(['café']);
    const preview = (text) => wonted.teach('', { from: fileWith('a.md', text), confirm: false });
    expect((await preview(saved(LESSON))).text).toBe((await preview(LESSON)).text);
  });
});

describe.each(OTHER_ENCODINGS)('saved in %s', (_, saved) => {
  const named = [expect.stringContaining(NOT_UTF8)];

  test.each([
    ['SKILL.md', SKILL],
    ['wonted.yaml', PROCEDURE],
    ['.skill_memory.md', LESSON],
  ])('a %s is named', async (name, text) => {
    const report = await (await openHome()).add([
      folderWith({ 'SKILL.md': SKILL, [name]: saved(text) }),
    ]);
    expect([report.added, causesIn(report)]).toEqual([[], [`its ${name} is ${NOT_UTF8}`]]);
  });

  test.each(['SKILL.md', '.memory.md'])("a copy's %s is named and left alone", async (name) => {
    const wonted = await openHome();
    const [{ path }] = (await wonted.add([folderWith({ 'SKILL.md': SKILL })])).added;
    writeFiles(path, { [name]: saved(SKILL) });
    await wonted.note('brew', 'Use soft water.');
    expect(causesIn(await wonted.learn())).toEqual(named);
    expect(readFileSync(join(path, name))).toEqual(saved(SKILL));
    expect(await wonted.list()).toMatchObject([{ description: DESCRIPTION, version: 1 }]);
  });

  test("a host's command and a log are named", async () => {
    const wonted = await homeOfUserWith('commands/brew.md', saved(SKILL));
    expect(causesIn(await wonted.learn())).toEqual(named);
    const log = fileWith('log.jsonl', saved(jsonLines([refund('café')])));
    const report = await (await openHome()).learn({ paths: [log] });
    expect([report.episodes, causesIn(report)]).toEqual([0, named]);
  });

  test('a lesson, a parameter or the settings stop the command', async () => {
    const { wonted, run } = await homeWith(READS_FILE);
    const path = fileWith('a.md', saved(LESSON));
    await expect(wonted.teach('', { from: path })).rejects.toThrow(`${path}: it is ${NOT_UTF8}`);
    await expect(run('quote', { values: { text: path } })).rejects.toThrow(NOT_UTF8);
    writeFiles(wonted.home, { 'config.json': saved(CONFIG) });
    await expect(wonted.learn()).rejects.toThrow(`config.json: it is ${NOT_UTF8}`);
  });
});

describe('a skill', () => {
  const LITTER = ['.DS_Store', 'scripts/._a.sh', 'Thumbs.db', '__MACOSX/brew/._SKILL.md'];
  const litter = Object.fromEntries(LITTER.map((path) => [path, '\0\x05']));

  test('is not changed by what a file browser leaves in it', async () => {
    const [wonted, folder] = [await openHome(), folderWith({ 'SKILL.md': SKILL })];
    await wonted.add([folder]);
    expect((await wonted.add([writeFiles(folder, litter)])).unchanged).toHaveLength(1);
  });

  test('is found in a zip from a Mac, and one with names in a code page is refused', async () => {
    const wonted = await openHome();
    const zip = zipOf({ '泡茶 cafe\u0301/SKILL.md': SKILL, ...litter });
    const { added, problems } = await wonted.add([fileWith('a.zip', zip)]);
    expect({ added, problems }).toMatchObject({ added: [{ name: 'brew' }], problems: [] });
    const foreign = zipOf({ 'QQ/SKILL.md': SKILL })
      .toString('latin1')
      .replaceAll('QQ/', '\xb2\xe8/');
    const report = await wonted.add([fileWith('b.zip', Buffer.from(foreign, 'latin1'))]);
    expect(causesIn(report)).toEqual([expect.stringContaining('names are not UTF-8')]);
  });

  test.each(['', 'brew', 'brew/wonted.yml'])(
    'names a lone wonted.yml, given /%s',
    async (given) => {
      const tree = writeFiles(scratch(), {
        'brew/wonted.yml': 'description: Brews tea.',
        '.github/workflows/wonted.yml': 'on: push',
      });
      expect((await (await openHome()).add([join(tree, given)])).problems).toEqual([
        { path: join(tree, 'brew'), cause: 'wonted.yml is not followed: name it wonted.yaml' },
      ]);
    },
  );

  test('says so if its procedure has a name that is nearly right', async () => {
    const folder = folderWith({ 'SKILL.md': SKILL, 'wonted.yml': PROCEDURE });
    const { warnings } = await (await openHome()).add([folder]);
    expect(warnings).toMatchObject([
      { warning: 'wonted.yml is not followed: name it wonted.yaml' },
    ]);
  });

  test('is still edited in a copy that holds loops of links', async () => {
    const wonted = await openHome();
    const [{ path }] = (await wonted.add([folderWith({ 'SKILL.md': SKILL })])).added;
    for (const name of ['here', 'again']) symlinkSync(path, join(path, name), 'junction');
    writeFileSync(join(path, 'SKILL.md'), `${SKILL}Pour.\n`);
    await wonted.learn();
    expect(await wonted.list()).toMatchObject([{ version: 2 }]);
  });

  test.skipIf(lacks('git', '--version'))('comes from git as it was committed', async () => {
    const root = folderWith({ 'brew/SKILL.md': SKILL });
    const identity = ['-c', 'user.name=a', '-c', 'user.email=a@example.com'];
    for (const args of ['init -q', 'add .', 'commit -qm Brew']) {
      execFileSync('git', ['-C', root, ...identity, ...args.split(' ')]);
    }
    const HOME = folderWith({ '.gitconfig': '[core]\nautocrlf = true\n' });
    const wonted = await openHome({ env: { PATH: process.env.PATH, HOME } });
    await wonted.add([pathToFileURL(root).href]);
    expect((await wonted.show('brew')).text).toBe(SKILL);
  });
});

test('a log that is saved again with blank lines is not counted twice', async () => {
  const [wonted, lines] = [await openHome(), jsonLines([refund(1), refund(2)])];
  const path = fileWith('log.jsonl', lines);
  expect((await wonted.learn({ paths: [path] })).episodes).toBe(2);
  writeFileSync(path, `\ufeff\r\n${lines.replaceAll('\n', '\r\n\r\n')}`);
  expect((await wonted.learn({ paths: [path] })).episodes).toBe(0);
});
