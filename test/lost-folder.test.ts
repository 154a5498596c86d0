import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { History, PROJECT } from './support/habits.ts';
import { jsonLines } from './support/history-files.ts';
import { openHome, writeFiles } from './support/library.ts';
import { scratch } from './support/scratch.ts';

const WISH = 'From now on, use pnpm';
const projectHash = createHash('sha256').update(PROJECT).digest('hex');
const LOST = {
  'gemini-cli': {
    'session.jsonl': jsonLines([
      { sessionId: 's', projectHash },
      { id: 'u', type: 'user', content: WISH },
    ]),
  },
  cursor: {
    'home-dev-shop/agent-transcripts/a.jsonl': jsonLines([
      { role: 'user', message: { content: [{ type: 'text', text: WISH }] } },
    ]),
  },
};

async function learning() {
  const wonted = await openHome();
  const said = (request) => new History().days(1, (session) => session.user(request)).folder;
  return {
    wonted,
    lost: (host) => wonted.learn({ paths: [writeFiles(scratch(), LOST[host])] }),
    real: (request, exclude) => wonted.learn({ paths: [said(request)], exclude }),
    matches: async (cwd) => (await wonted.recall('use pnpm', { cwd })).matches,
  };
}

test.each(Object.keys(LOST))(
  'a lost %s session applies nowhere, until its folder is met',
  async (host) => {
    const { lost, real, matches } = await learning();
    expect((await lost(host)).changes).toHaveLength(1);
    expect(await matches('/home/dev/blog')).toEqual([]);
    expect((await real('hello')).projects).toMatchObject([{ name: 'shop', episodes: 2 }]);
    expect(await matches(PROJECT)).toMatchObject([{ project: 'shop' }]);
    expect(await matches('/home/dev/blog')).toEqual([]);
  },
);

test('a habit that both had is active once', async () => {
  const { wonted, lost, real } = await learning();
  await lost('cursor');
  await real(WISH);
  const active = (await wonted.list()).filter(({ state }) => state === 'active');
  expect(active).toMatchObject([{ project: 'shop' }]);
});

test('a lost session of an excluded project is not stored', async () => {
  const { lost, real } = await learning();
  await real('hello', ['shop']);
  expect(await lost('gemini-cli')).toMatchObject({ episodes: 0, projects: [{ name: 'shop' }] });
});
