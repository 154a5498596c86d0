import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newCli } from './support/cli.ts';
import { History } from './support/habits.ts';
import { writeFiles } from './support/library.ts';
import { scratch } from './support/scratch.ts';

const release = (session) =>
  session.user('release the package').bash('npm run build').bash('npm publish --access public');

test("a copy in the project's folder is no twin, until someone edits it", async () => {
  const cwd = writeFiles(scratch(), { '.git/HEAD': '' });
  const history = new History().chatter(8, { cwd }).days(6, release, { cwd });
  const { json } = newCli();
  function learned() {
    json('learn', history.folder);
    return json('list');
  }
  const [{ name }] = learned();
  const { written } = json('export', name, '--out', join(cwd, '.claude', 'skills'));

  history.days(2, release, { cwd });
  expect(learned()).toMatchObject([{ name, state: 'active' }]);
  appendFileSync(join(written[0], 'SKILL.md'), 'Tweet about it.\n');
  expect(learned()).toContainEqual(expect.objectContaining({ source: written[0] }));
});
