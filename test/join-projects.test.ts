import { expect, test } from 'vitest';
import { edit, History } from './support/habits.ts';

const [DESK, LAPTOP] = ['/home/dev/shop', '/Users/dev/clones/shop'];

const release = (session) => session.user('release the package').bash('npm publish');
const deploy = (session) => session.user('deploy the site').bash('fly deploy --app site');
const touch = (history, cwd, path = 'src/cart.ts') =>
  history.days(1, (session) => edit(session.user('fix the totals'), path, cwd), { cwd });

async function twoProjects() {
  const history = new History().chatter().days(8, release);
  history.chatter(3, { cwd: LAPTOP }).days(5, release, { cwd: LAPTOP });
  await history.days(5, deploy, { cwd: LAPTOP }).learn();
  expect(history.report.projects).toHaveLength(2);
  return touch(history, DESK);
}

test('two folders that turn out to be clones become one project, with no twins', async () => {
  const history = await twoProjects();
  const skills = await touch(history, LAPTOP).active();
  expect(history.report.projects).toMatchObject([{ folders: [DESK, LAPTOP], episodes: 31 }]);
  expect(skills).toHaveLength(2);
  for (const cwd of [DESK, LAPTOP]) {
    for (const request of ['deploy the site', 'release the package']) {
      expect((await history.wonted.recall(request, { cwd })).decision).not.toBe('none');
    }
  }
});

test('of two skills for one habit, the pinned one stays', async () => {
  const history = await twoProjects();
  const releases = (await history.active()).filter(({ text }) => text.includes('npm publish'));
  const { name } = releases.toSorted((a, b) => a.name.length - b.name.length).at(-1);
  await history.wonted.pin(name);
  const skills = await touch(history, LAPTOP).active();
  expect(skills.filter(({ text }) => text.includes('npm publish'))).toMatchObject([{ name }]);
});

test('namesakes that share no file stay apart', async () => {
  const history = await twoProjects();
  await touch(history, LAPTOP, 'src/invoice.ts').learn();
  expect(history.report.projects).toHaveLength(2);
});

test('a project that is forgotten in part stays apart, so that its rule goes on holding', async () => {
  const history = await twoProjects();
  await history.wonted.forget({ project: LAPTOP, before: '2026-03-18' });
  await touch(history, LAPTOP).learn();
  expect(history.report.projects).toHaveLength(2);
});
