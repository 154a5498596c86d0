import { expect, test } from 'vitest';
import { History } from '../../../test/support/habits.ts';
import { openHome, skillFile, writeFiles } from '../../../test/support/library.ts';
import { scratch } from '../../../test/support/scratch.ts';

const script = (line) => [{ path: 'scripts/go.sh', content: `${line}\n` }];
const CHANGE = { name: 'tidy-logs', basedOn: 1, reason: 'Say two.', files: script('echo two') };

async function withAgentsDraft() {
  const wonted = await openHome();
  const agent = await wonted.forAgent({ cwd: scratch() });
  const draft = { name: 'tidy-logs', description: 'Tidy the logs. Use when logs pile up.' };
  await agent.create({ ...draft, instructions: 'Rotate them.', files: script('echo one') });
  return { wonted, agent };
}

test('a question shows every file that an approval would put into use', async () => {
  const { wonted } = await withAgentsDraft();
  const { text, changes, origin, revision } = await wonted.question('tidy-logs');
  expect([origin, revision]).toEqual(['agent', (await wonted.review())[0].revision]);
  expect(text).toContain('Rotate them.');
  expect(changes).toContain('+echo one');

  expect((await wonted.approve('tidy-logs', { revision })).state).toBe('active');
  await expect(wonted.question('tidy-logs')).rejects.toThrow('does not wait for review');
});

test.each(['approve', 'dismiss'])('%s is refused for what the user has not seen', async (call) => {
  const { wonted, agent } = await withAgentsDraft();
  const { revision } = await wonted.question('tidy-logs');
  await agent.update(CHANGE);

  await expect(wonted[call]('tidy-logs', { revision })).rejects.toThrow('has changed since');
  expect((await wonted.question('tidy-logs')).changes).toContain('+echo two');
});

test('a second dismissal of an update does not archive the skill behind it', async () => {
  const { wonted, agent } = await withAgentsDraft();
  await wonted.approve('tidy-logs');
  await agent.update(CHANGE);
  const { revision } = await wonted.question('tidy-logs');
  await wonted.dismiss('tidy-logs', { revision });

  await expect(wonted.dismiss('tidy-logs', { revision })).rejects.toThrow('has changed since');
  expect((await wonted.show('tidy-logs')).state).toBe('active');
});

test('a dismissed draft is restored into review, also after an edit', async () => {
  const { wonted } = await withAgentsDraft();
  const [{ reasons }] = await wonted.review();
  await wonted.dismiss('tidy-logs');
  const { version, text } = await wonted.source('tidy-logs');
  await wonted.edit('tidy-logs', { basedOn: version, text: `${text}Be quick.\n` });
  expect((await wonted.restore('tidy-logs')).state).toBe('draft');
  const question = await wonted.question('tidy-logs');
  expect(question).toMatchObject({ reasons, changes: expect.stringContaining('+echo one') });

  await wonted.approve('tidy-logs');
  await wonted.archive('tidy-logs');
  expect((await wonted.restore('tidy-logs')).state).toBe('active');
});

test('the health of an idle skill also ends where `show` stands', async () => {
  const history = new History().chatter().days(8, (session) => {
    session.user('release the package').bash('npm publish');
  });
  const [{ name }] = await history.active('routine');
  const { wonted, folder } = history.days(6, (session, n) => session.user(`what is ${n}?`));
  await wonted.learn({ paths: [folder] });
  const { score } = (await wonted.show(name)).health;
  expect(score).toBeLessThan(1);
  expect((await wonted.background(name)).health.at(-1).score).toBe(score);
});

test('a background has the procedure, and the latest episodes behind it', async () => {
  const history = new History().chatter().days(22, (session) => {
    session.user('release the package').bash('npm publish');
  });
  const [{ name }] = await history.active('routine');
  const { procedure, episodes, latest } = await history.wonted.background(name);

  expect(procedure.steps).toMatchObject([{ words: ['npm', 'publish'] }]);
  expect([episodes, latest.length]).toEqual([22, 20]);
  expect(latest[0]).toMatchObject({ at: expect.stringContaining('2026-03-30') });
});

test('health by day follows the verdicts, and ends where `show` stands', async () => {
  let day = 1;
  const wonted = await openHome({ now: () => new Date(Date.UTC(2026, 2, day, 12)) });
  await wonted.add([writeFiles(scratch(), { 'greet/SKILL.md': skillFile('greet', 'Greet.') })]);
  for (const verdict of ['accept', 'reject', 'reject']) {
    day++;
    await wonted.feedback('greet', verdict);
  }
  const { health } = await wonted.background('greet');
  expect(health.map(({ weight }) => weight.toFixed(2))).toEqual(['1.20', '1.00', '0.86']);
  expect(health.at(-1).score).toBe((await wonted.show('greet')).health.score);
});
