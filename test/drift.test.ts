import { expect, test, vi } from 'vitest';
import { newCli } from './support/cli.ts';
import { edit, History, topic } from './support/habits.ts';

const release = (manager) => (session) =>
  session.user('release the package').bash(`${manager} publish --access public`);
const check = (manager) => (session, n) =>
  edit(session.user(topic(n)), 'src/cart.ts')
    .bash(`${manager} run lint`)
    .bash(`${manager} test`);

async function learned(work) {
  const history = new History().chatter().days(8, work);
  const [{ name }] = await history.active();
  return { history, wonted: history.wonted, name };
}

const questions = async (wonted) => (await wonted.review()).filter((it) => it.hasDrifted);

/** Gives feedback on the evening of a day in March. */
async function correctOn(day, wonted, name, before, after) {
  vi.setSystemTime(Date.UTC(2026, 2, day, 20));
  await wonted.feedback(name, 'correct', { before, after });
  vi.useRealTimers();
}

test.each([
  ['a routine that is asked for', release],
  ['the checks after edits', check],
])('when npm becomes pnpm, %s gets a next version, and no twin', async (_, work) => {
  const { history, wonted, name } = await learned(work('npm'));
  await history.days(4, work('pnpm')).learn();
  expect(await questions(wonted)).toEqual([]);

  const [inUse, ...others] = await history.days(1, work('pnpm')).active();
  expect(others).toEqual([]);
  expect(inUse.text).not.toContain('pnpm');
  const [{ skill, diff }] = await questions(wonted);
  expect(skill.name).toBe(name);
  expect(diff).toMatch(/^-.*`npm .*^\+.*`pnpm /ms);

  await wonted.approve(name);
  const after = await history.days(2, work('pnpm')).days(1, work('npm')).active();
  expect(after).toMatchObject([{ name, text: expect.not.stringContaining('`npm') }]);
  expect(await questions(wonted)).toEqual([]);
});

test('learn names a change as one, and not as a skill that is nearly learned', async () => {
  const history = new History().chatter().days(8, release('npm'));
  const cli = newCli();
  cli.json('learn', history.folder);
  const { stdout } = cli.run('learn', history.days(5, release('pnpm')).folder);
  expect(stdout).toMatch(/Changed, and could be updated\n.*\n.*with pnpm publish/);
  expect(stdout).not.toContain('Nearly learned');
});

test('a history that is learned at once gives only the new way', async () => {
  const history = new History().chatter().days(12, release('npm')).days(5, release('pnpm'));
  expect(await history.active()).toMatchObject([{ text: expect.stringContaining('pnpm publish') }]);
});

test('a change that was turned down is not asked about again', async () => {
  const { history, wonted, name } = await learned(release('npm'));
  await history.days(5, release('pnpm')).learn();
  await wonted.dismiss(name);
  const skills = await history.days(6, release('pnpm')).active();
  expect(skills).toMatchObject([{ name, text: expect.not.stringContaining('pnpm') }]);
  expect(await questions(wonted)).toEqual([]);
});

test('one day of another way is no change', async () => {
  const { history, wonted } = await learned(release('npm'));
  await history.days(9, release('pnpm'), { sameDay: true }).learn();
  expect(await questions(wonted)).toEqual([]);
});

test('a habit that begins as another ends is not its successor', async () => {
  const { history, wonted } = await learned(release('npm'));
  history.days(6, (session) => session.user('deploy to staging').bash('fly deploy --app staging'));
  expect(await history.active()).toHaveLength(2);
  expect(await questions(wonted)).toEqual([]);
});

const asked =
  (requests, ...commands) =>
  (session, n) => {
    const wordings = [requests].flat();
    session.user(wordings[n % wordings.length]);
    for (const command of commands) session.bash(command);
  };
const checked = (path, command) => (session, n) => edit(session.user(topic(n)), path).bash(command);

test.each([
  [
    'shares a step',
    asked('commit this', 'git add -A', 'git commit -m "fix: totals"'),
    asked('publish the package', 'git commit -am release', 'npm publish'),
    asked('deploy the site', 'git commit -am deploy', 'fly deploy --app site'),
  ],
  [
    'shares a subcommand',
    asked('deploy the docs', 'netlify deploy --prod'),
    asked('deploy the api', 'fly deploy --app api'),
  ],
  [
    'is asked for in several ways',
    asked(['update the handbook', 'refresh our docs'], 'netlify deploy --prod'),
    asked(['ship the api', 'roll out the backend'], 'fly deploy --app api'),
  ],
  [
    'is asked for in Chinese',
    asked('部署文档', 'netlify deploy --prod'),
    asked('部署接口', 'fly deploy --app api'),
  ],
  ['checks other files', checked('api/cart.go', 'go test ./...'), checked('ui/a.ts', 'npm test')],
])('a routine is not lost to later work that %s', async (_, ...works) => {
  const history = new History().chatter();
  for (const work of works) history.days(8, work);
  expect(await history.active()).toHaveLength(works.length);
});

test.each([
  [8, 8],
  [12, 5],
  [6, 12],
])('%i deploys to staging and %i to production leave the target open', async (first, second) => {
  const history = new History()
    .chatter()
    .days(first, asked('deploy to staging', 'fly deploy --app staging'))
    .days(second, asked('release to production', 'fly deploy --app production'));
  const [{ text }] = await history.active();
  expect(text).toContain('fly deploy --app <');
});

test('a request that names the new program still asks for the same routine', async () => {
  const { history, wonted } = await learned(release('npm'));
  await history.days(5, asked('release the package with pnpm', 'pnpm publish')).learn();
  expect(await questions(wonted)).toHaveLength(1);
});

test('corrections that agree change a skill that the agent obeys', async () => {
  const deploy = (session) => session.bash('skiff assets bundle').bash('skiff deploy --wait');
  const { history, wonted, name } = await learned((it) => deploy(it.user('deploy the site')));
  const obeyed = (it) => deploy(it.user('deploy the site').tool('Skill', { skill: name }));
  const corrected = (it) => obeyed(it).user('no, use wren instead').bash('wren assets bundle');

  await history.days(12, obeyed).days(5, corrected).learn();
  expect((await questions(wonted))[0].reasons[0]).toContain('with wren assets bundle');
  await wonted.approve(name);
  const [skill, ...others] = await history.chatter(1).active();
  expect(others).toEqual([]);
  expect(skill.text).toMatch(/wren assets bundle.*skiff deploy --wait/s);
  expect(skill.text).not.toContain('skiff assets');
});

test('feedback that agrees changes a skill that the agent obeys', async () => {
  const { history, wonted, name } = await learned(release('npm'));
  const obeyed = (it) =>
    it
      .user('release the package')
      .tool('Skill', { skill: name })
      .bash('npm publish --access public');
  for (let day = 17; day < 22; day++) {
    expect(await questions(wonted)).toEqual([]);
    history.days(1, obeyed);
    await correctOn(day, wonted, name, 'npm publish', 'pnpm publish');
    await history.learn();
  }
  expect((await questions(wonted))[0].diff).toMatch(/^\+.*`pnpm publish --access public/m);
});

const SECTIONS = ['Done', 'In progress', 'Next week'];

function reportText(headings, n) {
  const items = `- Shipped ${topic(n)} for the shop\n- Looked into ${topic(n + 1)} with support`;
  return ['# Weekly report', ...headings.map((it) => `## ${it}\n\n${items}`)].join('\n\n');
}

const report = (headings) => (session, n) =>
  session.user('write my weekly report').reply(reportText(headings, n)).user('thanks');

test('feedback that adds a section changes a template', async () => {
  const history = new History().days(4, report(SECTIONS));
  const [{ name }] = await history.active();
  const [before, after] = [reportText(SECTIONS, 0), reportText([...SECTIONS, 'Risks'], 0)];
  const obeyed = (it) =>
    it.user('write my weekly report').tool('Skill', { skill: name }).reply(before);
  for (const day of [5, 6]) {
    history.days(1, (it) => obeyed(it).user('what is next'));
    await correctOn(day, history.wonted, name, before, after);
  }
  await history.learn();
  expect((await questions(history.wonted))[0].reasons[0]).toContain('with "Risks"');
});

test('a report that now ends with risks is asked about', async () => {
  const history = new History().days(4, report(SECTIONS));
  await history.learn();
  await history.days(2, report([...SECTIONS, 'Risks'])).learn();
  const [{ reasons, diff }] = await questions(history.wonted);
  expect(reasons[0]).toContain('with "Risks"');
  expect(diff).toMatch(/^\+.*Risks/m);
});
