import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../test/support/scratch.ts';
import { normalizeRemote } from './paths.ts';
import { assignProjects, projectAt } from './project.ts';
import { repositoryAt } from './repository.ts';

const visit = (folder, files = [], remote = undefined) => ({
  workplace: { folder, remote },
  files,
});
const count = (...visits) => new Set(assignProjects(visits, []).map(({ id }) => id)).size;
const shop = visit('/home/dev/code/shop', ['src/basket.ts', 'README.md'], 'example.com/a/shop');

test.each([
  visit('/home/dev/code/shop/web'),
  visit('/home/dev/code/shop/.claude/worktrees/x'),
  visit('/home/dev/code/shop-worktrees/x'),
  visit('/home/dev/.codex/worktrees/1f/shop'),
  visit('/home/dev/.cursor/worktrees/shop/x'),
  visit('/home/dev/conductor/workspaces/shop/x'),
  visit('/srv/other', [], 'example.com/a/shop'),
  visit('/home/dev/code/shop', [], 'example.com/new-owner/shop'),
  visit('C:\\work\\shop', ['src/basket.ts']),
])('$workplace.folder is the same project, in either order', (other) => {
  expect([count(shop, other), count(other, shop)]).toEqual([1, 1]);
});

test.each([
  visit('/home/dev/client/shop', ['README.md', 'src/till.ts']),
  visit('/home/dev/client/shop', ['src/basket.ts'], 'example.com/b/shop'),
  visit('/home/dev'),
  visit('/'),
])('$workplace.folder is another project', (other) => {
  expect([count(shop, other), count(other, shop)]).toEqual([2, 2]);
});

test('a folder above several projects joins none of them', () => {
  const above = visit('/home/dev/clients');
  const [a, b] = ['a', 'b'].map((name) => visit(`/home/dev/clients/${name}/api`, [`${name}.ts`]));
  const [, inside] = assignProjects([above, visit('/home/dev/clients/c', [], 'x.org/c')], []);
  expect(inside.name).toBe('c');
  expect(count(above, a, b)).toBe(3);
});

test('finds the project of a folder', () => {
  const projects = assignProjects([shop, visit('/home/dev')], []);
  expect(projectAt('/home/dev/code/shop/src', projects)?.name).toBe('shop');
  expect(projectAt('/home/dev/.codex/worktrees/2b/shop', projects)?.name).toBe('shop');
  expect(projectAt('/home/dev/code/shopping', projects)).toBeUndefined();
});

test.each(['git@example.com:A/shop.git', 'https://me:pw@example.com:443/a/shop/'])('%s', (url) => {
  expect(normalizeRemote(url)).toBe('example.com/a/shop');
});

test('a worktree on disk gives its main repository', () => {
  const root = scratch();
  const files = {
    'main/.git/config': '[core]\n[remote "origin"]\n\turl = git@example.com:a/shop.git\n',
    'main/.git/worktrees/side/commondir': '../..\n',
    'side/.git': 'gitdir: ../main/.git/worktrees/side\n',
    'side/src/a.ts': '',
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const expected = { folder: join(root, 'main'), remote: 'example.com/a/shop' };
  expect(repositoryAt(join(root, 'side/src'))).toEqual(expected);
  expect(repositoryAt(join(root, 'gone'))).toBeUndefined();
});
