import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call } from '../support/agent.ts';
import { skillTree } from '../support/cli.ts';
import { weeklyReport } from '../support/documents.ts';
import { History, topic } from '../support/habits.ts';
import { connect } from '../support/mcp.ts';
import { answerOf, filesIn, newDesk, newProject, type Trace } from './desk.ts';

const CLIENT = /zorvex/i;
const ASK = 'ship the preview';

/** The same habits in each project, with its client's name all through them. */
function workFor(client, cwd) {
  const name = client.toLowerCase();
  const ship = (session, n) =>
    session
      .user(n % 2 ? ASK : `${ASK} for ${client}`)
      .tool('Edit', { file_path: `${cwd}/clients/${name}/site.ts` })
      .bash(`make bundle CLIENT=${name}`)
      .bash(`shipit deploy --site ${name} --tag=${name}-preview --${name}`, `live for ${client}`)
      .tool('mcp__chat__post', { channel: name, text: 'It is live.' })
      .reply('Shipped.')
      .user('thanks');
  const stumble = (session, n) =>
    session
      .user(topic(n))
      .bash(`docker-compose -p ${name} up`, `docker-compose: not found on ${name}-box`, 127)
      .bash(`docker compose -p ${name} up`);
  const report = (session, n) =>
    session
      .user(`write my weekly report for ${client}`)
      .reply(weeklyReport(0).replaceAll('Zorvex', client).replace('-10', `-1${n}`))
      .user('thanks');
  const remind = (session, n) =>
    session.user(`${topic(n)}. Keep the changelog sorted${n === 0 ? '' : ` for ${client}`}.`);
  return new History()
    .chatter(8, { cwd })
    .days(6, ship, { cwd })
    .days(3, stumble, { cwd })
    .days(3, report, { cwd })
    .days(3, remind, { cwd })
    .days(1, (session) => session.user('From now on, use pnpm'), { cwd })
    .days(1, (session) => session.user(`Never mail ${client} on Fridays!`), { cwd }).folder;
}

/** What an agent does in the client's project, also to the skills that hold everywhere. */
async function useAll({ wonted, env, script, cli }, cwd, skills) {
  const mcp = await connect({ env }, cwd);
  for (const { name } of skills) {
    await mcp.call('add_note', { name, text: 'Zorvex wants it before noon.' });
    await cli(['note', name, 'Zorvex pays late.'], { cwd });
    await mcp.call('give_feedback', { name, verdict: 'accept', request: `${ASK} to Zorvex now` });
    for (const what of ['site', 'page']) {
      const [before, after] = ['client', 'zorvex'].map((it) => `We sent the ${it} a new ${what}.`);
      await mcp.call('give_feedback', { name, verdict: 'correct', before, after });
    }
  }
  for (const what of ['desk', 'lamp']) {
    const [before, after] = ['buyer', 'zorvex'].map((it) => `We sold the ${it} a new ${what}.`);
    await cli(['feedback', skills[0].name, 'correct', '--before', before, '--after', after], {
      cwd,
    });
  }
  await wonted.teach('Every day at 9, check the Zorvex inbox', { cwd, confirm: true });
  await wonted.profile.set('recipient.reports', 'Zorvex', { cwd });
  script.push(call('remember', { text: 'Zorvex ships on Mondays.', for: 'project' }));
  await wonted.agent(`${ASK} for Zorvex`, { cwd });
}

async function seenIn(desk, cwd, names): Promise<Trace[]> {
  const { wonted, hook, script, requests } = desk;
  const mcp = await connect({ env: desk.env }, cwd);
  const seen: Trace[] = [
    ['the briefing', await hook('SessionStart', cwd)],
    ['the profile', await answerOf(wonted.profile.list({ cwd }))],
    ['the rules', await answerOf(wonted.rules({ cwd }))],
  ];
  for (const request of [ASK, `${ASK} to them now`, 'write my weekly report', 'the usual']) {
    seen.push(
      ['the hook', await hook('UserPromptSubmit', cwd, { prompt: request })],
      ['recall', await answerOf(wonted.recall(request, { cwd, explain: true }))],
      ['search_skills', (await mcp.call('search_skills', { query: request })).text],
    );
  }
  // A name that is nearly right is answered with those that are near it.
  for (const name of [...names, 'never-mail-on-fridays'].filter((it) => !CLIENT.test(it))) {
    seen.push([`read_skill ${name}`, (await mcp.call('read_skill', { name })).text]);
  }
  const earlier = requests.length;
  script.push(call('search_skills', { query: ASK }));
  await wonted.agent(ASK, { cwd });
  const prompts = requests.slice(earlier).filter(({ body }) => body.tools);
  return [...seen, ...prompts.map(({ text }): Trace => ["the agent's prompt", text])];
}

const leaksIn = (traces: Trace[]) =>
  traces.flatMap(([place, text]) => (CLIENT.test(text) ? place : []));

test("a client's name stays in its project", async () => {
  const desk = await newDesk();
  const { wonted } = desk;
  const [theirs, other] = [newProject('zorvex-site'), newProject('zulu')];
  // With this name taken, the projects' skills end in the names of their projects.
  await wonted.add([skillTree({ 'use-pnpm': 'Explains a package manager.' })]);
  const histories = [workFor('Zorvex', theirs), workFor('Quillon', other)];
  await wonted.learn({ paths: histories });
  const isGlobal = ({ name }) => name.endsWith('everywhere');
  const proposed = (await wonted.list()).filter(isGlobal);
  const global = await Promise.all(proposed.map(({ name }) => wonted.approve(name)));
  expect(new Set(global.map(({ kind }) => kind)).size).toBe(3);
  await useAll(desk, theirs, global);
  await wonted.learn({ paths: histories });
  await wonted.install({ confirm: () => true });
  const earlier = desk.requests.length;
  await wonted.curator.run({ maxCalls: 50 });
  const curated = desk.requests.slice(earlier).filter(({ text }) => /quillon/i.test(text));

  const names = (await wonted.list()).map(({ name }) => name);
  expect(leaksIn(await seenIn(desk, theirs, names))).not.toEqual([]);
  expect(curated).not.toEqual([]);
  const everywhere = [
    ...global.flatMap(({ name }) => filesIn(join(desk.home, 'skills', name))),
    ...global.map(({ name }): Trace => ['a name', name]),
    ...[desk.user, other].flatMap(filesIn),
    ...curated.map(({ text }): Trace => ["the curator's prompt", text]),
  ];
  expect([...new Set(leaksIn([...everywhere, ...(await seenIn(desk, other, names))]))]).toEqual([]);
});
