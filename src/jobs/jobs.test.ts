import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { serveCurator } from '../../test/support/curator.ts';
import { greeter, greetingSuite, LESSON } from '../../test/support/greeting.ts';
import { openHome, refund, skillFile, writeFiles } from '../../test/support/library.ts';
import { serveModel } from '../../test/support/model-server.ts';
import { freshDatabase, lacksPostgres, query } from '../../test/support/postgres.ts';
import { newUser, recording } from '../../test/support/rollouts.ts';
import { lacksSandbox } from '../../test/support/sandbox.ts';
import { scratch } from '../../test/support/scratch.ts';
import { ruleCurator } from '../curator/rollout/baselines.ts';
import { rollOut } from '../curator/rollout/rollouts.ts';
import { openSource } from '../curator/training/source.ts';
import { openJobs } from './jobs.ts';
import { handOverTo } from './rollouts.ts';

const { PATH } = process.env;
const ORDERS = [101, 102, 103, 104, 105, 106];
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 100 });

/** Starts a worker, and returns a function that gives its reports on jobs of a kind. */
async function work(wonted) {
  const reports = [];
  await wonted.jobs.start({ onJob: (report) => reports.push(report) });
  return (kind) => reports.filter((report) => report.kind === kind);
}

async function recordRefunds(wonted) {
  for (const order of ORDERS) await wonted.forUser('ada').record(refund(order));
}

const summing = (sum) =>
  writeFiles(scratch(), {
    'SKILL.md': skillFile('sum', 'Adds.'),
    'scripts/sum.sh': `echo ${sum}`,
    'tests/test_sum.sh': '[ "$(sh scripts/sum.sh)" = 2 ]',
    'logo.bin': Buffer.from([0, 255]),
  });

describe.each([
  ['SQLite', async () => ({})],
  ...(lacksPostgres ? [] : [['PostgreSQL', async () => (await freshDatabase()).env]]),
])('jobs on %s', (_, database) => {
  const newHome = async (env = {}, options = {}) =>
    openHome({ env: { PATH, HOME: scratch(), ...(await database()), ...env }, ...options });

  test('requests to learn that wait together are one job', async () => {
    const wonted = await newHome();
    await recordRefunds(wonted);
    for (const _ of ORDERS) await wonted.jobs.learn('ada');
    const reports = await work(wonted);

    await eventually(() => expect(reports('learn')).not.toEqual([]));
    await wonted.jobs.stop();
    expect(reports('learn')).toEqual([expect.not.objectContaining({ error: expect.anything() })]);
    expect((await wonted.forUser('ada').recall('refund order 7')).decision).not.toBe('none');
  });

  test('a stop also ends a worker that is still starting', async () => {
    const wonted = await newHome();
    await Promise.all([wonted.jobs.start(), wonted.jobs.stop()]);
    const reports = await work(wonted);
    await wonted.jobs.learn('ada');
    await eventually(() => expect(reports('learn')).toHaveLength(1));
  });

  test('what nobody asked for is learned, and erased when its time has come', async () => {
    let now = new Date('2027-01-01T12:00Z');
    const wonted = await newHome({}, { now: () => now });
    const ada = wonted.forUser('ada');
    await recordRefunds(wonted);
    await work(wonted);
    await eventually(async () => expect(await ada.list()).toMatchObject([{ state: 'active' }]));
    await wonted.jobs.stop();
    expect(JSON.stringify(await ada.exportAll())).toContain('refund order 101');

    // A clock that has jumped is believed only once it has lasted.
    now = new Date('2030-01-01T12:00Z');
    await wonted.learn({ paths: [] });
    now = new Date('2030-01-08T12:00Z');
    await work(wonted);
    await eventually(async () => expect((await ada.exportAll()).episodes).toEqual([]));
  });

  test('embedding follows learning, which does not wait for it', async () => {
    const { env, requests } = await serveModel([{}]);
    const wonted = await newHome({ ...env, WONTED_EMBEDDER: env.WONTED_MODEL });
    await recordRefunds(wonted);
    const sentBy = {};
    await wonted.jobs.start({ onJob: ({ kind }) => (sentBy[kind] = requests.length) });

    await eventually(() => expect(sentBy.embed).toBeGreaterThan(0));
    expect(sentBy.learn).toBe(0);
    expect(requests.at(-1).text).toContain('refund');
  });

  test('curation follows at midnight, where it is turned on', async () => {
    const { env, asked } = await serveCurator([[{ call: 'no_change' }]]);
    const wonted = await newHome(env, { now: () => new Date('2027-01-01T23:59:59.900Z') });
    await wonted.config.set('curate-in-background', 'true');
    for (const order of ORDERS) {
      const failed = recording(`cancel order ${order}`, ['cancel_order!'], { success: false });
      await wonted.forUser('ada').record(failed);
    }
    const reports = await work(wonted);

    await eventually(() => expect(reports('curate')).toHaveLength(1));
    expect(asked[0].text).toContain('cancel order');
  });

  test('a job that fails is tried again', async () => {
    const wonted = await newHome();
    await recordRefunds(wonted);
    await wonted.jobs.learn('ada');
    writeFiles(wonted.home, { 'config.json': '{' });
    const reports = await work(wonted);
    await eventually(() => expect(reports('learn')[0].error).toContain('config.json'));

    writeFiles(wonted.home, { 'config.json': '{}' });
    await eventually(() => expect(reports('learn').at(-1).error).toBeUndefined());
  });

  test.skipIf(lacksSandbox)("a skill's tests are a job, and decide at the gate", async () => {
    const wonted = await newHome({}, { testsRun: 'workers' });
    const reports = await work(wonted);
    const { added } = await wonted.forUser('ada').add([summing(3)]);
    expect(added).toMatchObject([{ state: 'draft' }]);
    await eventually(() => expect(reports('gate')).toHaveLength(1));
  });
});

describe.skipIf(lacksPostgres || lacksSandbox)('a worker on another machine', () => {
  test('runs the tests for a server with no sandbox, and no copy of them stays', async () => {
    const { url, env } = await freshDatabase();
    const server = await openHome({ env: { ...env, PATH: scratch() }, testsRun: 'workers' });
    await work(await openHome({ env: { ...env, PATH } }));

    await server.forUser('ada').add([summing(2)]);
    expect(await server.forUser('ada').show('sum')).toMatchObject({ tests: 'passed' });
    expect(await query(url, "select from pgboss.job where name = 'gate'")).toEqual([]);
  });

  test("works a training's tasks, with what each rollout has curated", async () => {
    const { url, env } = await freshDatabase();
    const [ours, theirs] = [await serveModel([greeter]), await serveModel([greeter])];
    await work(await openHome({ env: { ...env, ...theirs.env, PATH } }));
    const user = await newUser({ ...ours.env, PATH });
    const { queue, close } = openJobs(user, url);
    onTestFinished(close);

    const suite = greetingSuite();
    const { executor } = await openSource(user, suite, {}, handOverTo(queue));
    const curator = ruleCurator(() => [LESSON]);
    const roll = () =>
      rollOut({ user, executor, atOnce: 2 }, [executor.tasks], curator, { rollouts: 2 });
    expect(await roll()).toMatchObject(Array(2).fill({ successes: [false, true] }));
    expect(ours.requests).toEqual([]);

    writeFiles(suite, { 'greet/first/instruction.md': 'Greet nobody.' });
    await expect(roll()).rejects.toThrow('A worker has other tasks');
  });
});
