import fc from 'fast-check';
import { expect, test } from 'vitest';
import { actionsOf, relativeTo } from './actions.ts';

const relative = relativeTo('/home/dev/shop');
const shell = (command) => actionsOf({ kind: 'shell', command }, relative);
const wordsOf = (command) => shell(command).map((action) => action.words ?? action);

test.each([
  ['a 1 && (b; c) || for x in 1 2; do d $x; done', [['a', '1'], ['b'], ['c'], ['d', '$x']]],
  ['echo $(date) 2>&1 >/dev/null', [['echo', '$(date)']]],
  [`bash -lc 'make && make test'`, [['make'], ['make', 'test']]],
  [
    `git commit -m "$(cat <<'EOF'\nfix: it's\n\nBody\nEOF\n)"`,
    [['git', 'commit', '-m', "fix: it's\n\nBody"]],
  ],
  [`echo $'a\\nb'`, [['echo', 'a\nb']]],
  ['cat > /home/dev/shop/a.md <<EOF\nrm x\nEOF', [['cat'], { kind: 'edit', path: 'a.md' }]],
  ['cd /home/dev/shop && ls /home/dev/shop/src /home/dev/shop2', [['ls', 'src', '~/shop2']]],
  ['cat ../SKILL.md', [['cat', '../SKILL.md']]],
  ['sed -n 1,80p ~/skills/ship/SKILL.md', [{ kind: 'skill', name: 'ship', args: '' }]],
  [`login --password 'two words' -v`, [['login', '--password', '<secret>', '-v']]],
  ['curl -s -X POST x -u me:pw', [['curl', '-s', '-X', 'POST', 'x', '-u', '<secret>']]],
  [
    'echo pw | sudo -S ls',
    [
      ['echo', '<secret>'],
      ['sudo', '-S', 'ls'],
    ],
  ],
  [`run 'DB_PASSWORD=two words'`, [['run', 'DB_PASSWORD=<secret>']]],
])('splits %j', (command, expected) => {
  expect(wordsOf(command)).toEqual(expected);
});

test('keeps assignments and pipes', () => {
  expect(shell('CI=1 PASSWORD="a b" make | tail')).toEqual([
    { kind: 'shell', words: ['make'], env: ['CI=1', 'PASSWORD=<secret>'] },
    { kind: 'shell', words: ['tail'], piped: true },
  ]);
});

test('makes Windows paths relative', () => {
  const use = { kind: 'edit', path: 'c:\\Users\\dev\\shop\\src\\a.ts' };
  expect(actionsOf(use, relativeTo('C:\\Users\\dev\\shop'))[0].path).toBe('src/a.ts');
});

test('redacts arguments by key, and keeps the rest', () => {
  const args = { to: 'a@example.com', db: { password: 1234 }, max_tokens: 5 };
  expect(actionsOf({ kind: 'tool', name: 'send', args }, relative)[0].args).toEqual({
    ...args,
    db: { password: '<secret>' },
  });
});

test('any line gives bounded words', () => {
  const piece = fc.constantFrom(...'()"\'`$\\|&;<>{} \n#', '<<E', 'if', 'do', 'a'.repeat(300));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) =>
      shell(pieces.join('')).every(({ words = [] }) => words.every((word) => word.length <= 401)),
    ),
    { numRuns: 1000 },
  );
});

const foldersIn = (command, cwd, workplace = '/home/dev/shop') =>
  actionsOf({ kind: 'shell', command, cwd }, relativeTo(workplace)).map(({ folder }) => folder);

test.each([
  ['a; cd web && b; cd src; c; cd ../..; d', [undefined, 'web', 'web/src', undefined]],
  ['cd /home/dev/shop/web/ && a; cd /tmp && b', ['web', '/tmp']],
  ['cd ./web/ && a; cd ../../blog && b', ['web', '../blog']],
  ['cd /home/dev/blog && a; cd && b', ['~/blog', '~']],
  ['cd web && a; cd - && b; cd -; c', ['web', undefined, 'web']],
  ['cd -P -- web && a', ['web']],
  ['Set-Location -Path web; a', ['web']],
])('follows the folder through %s', (command, folders) => {
  expect(foldersIn(command)).toEqual(folders);
});

test.each(['D:\\work\\shop', 'd:/work/shop', '/d/work/shop', '/mnt/d/work/shop'])(
  'knows a Windows workplace as %s',
  (root) => {
    const workplace = 'D:\\work\\shop';
    expect(foldersIn('a', root, workplace)).toEqual([undefined]);
    expect(foldersIn('a', `${root}/web`, workplace)).toEqual(['web']);
    expect(foldersIn(`cd '${root}/api' && a`, `${root}/web`, workplace)).toEqual(['api']);
  },
);
