import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call } from '../support/agent.ts';
import { chatGpt } from '../support/chat-exports.ts';
import { ClaudeTranscript } from '../support/claude-transcript.ts';
import { lacks } from '../support/cli.ts';
import { CodexRollout } from '../support/codex-rollout.ts';
import { History } from '../support/habits.ts';
import { writeJsonLines } from '../support/history-files.ts';
import { openHome, writeFiles } from '../support/library.ts';
import { connect } from '../support/mcp.ts';
import { homeWith, procedures } from '../support/runs.ts';
import { scratch } from '../support/scratch.ts';
import { finderOf, secrets } from '../support/secrets.ts';
import { newService } from '../support/service.ts';
import { answerOf, dashboardOf, filesIn, newDesk, newProject, type Trace } from './desk.ts';

const SECRETS = secrets();
const secret = (kind) => SECRETS.find((it) => it.kind === kind);
const PERSONAL = {
  'home path': '/home/wrenfieldx/notes.txt',
  'e-mail address': 'wrenfieldy@example.org',
  'phone number': '13800917364',
  'account number': '4111930274658812',
};
/** It is planted beside the secrets, and must be found: else the search proves nothing. */
const MARKER = 'quillwort';
const find = finderOf([...SECRETS, { kind: 'marker', value: MARKER }]);
const findPersonal = (text) => text.match(/wrenfield.|13800917364|4111930274658812/gi) ?? [];

function expectNoSecret(traces: Trace[]) {
  const found = traces.flatMap(([place, text]) => find(text).map((kind) => `${kind} in ${place}`));
  expect([...new Set(found)].filter((it) => !it.startsWith('marker'))).toEqual([]);
  expect(found).not.toEqual([]);
}

/** The secrets in texts of a few each, short enough for every place to take whole. */
const BUNDLES = Array.from({ length: Math.ceil(SECRETS.length / 4) }, (_, n) =>
  [MARKER, ...SECRETS.slice(n * 4, n * 4 + 4).map(({ text }) => text)].join('\n'),
);
const PROGRAM = /^(?:curl|mysql|sshpass|redis-cli|docker|echo|gh|kubectl|deploy|openssl|aws) /;
const isCommand = ({ text }) => PROGRAM.test(text) || /^[A-Z_]+=\w+(?: |$)/.test(text);
const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
const commandOf = (it) => (isCommand(it) ? it.text : `notify ${quoted(it.text)}`);

function writeEverywhere(folder, cwd) {
  const claude = new ClaudeTranscript({ cwd });
  const remote = `https://ci:${secret('URL password').value}@git.example.com/team/shop.git`;
  const codex = new CodexRollout({ cwd, git: { repository_url: remote } });
  const log = [];
  for (const it of SECRETS) {
    const { text } = it;
    // Each place has its own turn, so that none is saved by a secret that is known from another.
    claude.user(`${MARKER} ${text}`).reply('Yes.').user('go').reply(text);
    claude.user('run').bash(commandOf(it)).user('look').bash('make', text);
    claude.user('try').bash('make', JSON.stringify({ error: `failed\n${text}` }), 1);
    claude.user('send').tool('mcp__chat__post', { body: { lines: [text] } });
    claude.user('fetch').tool('mcp__chat__read', {}, text).command('deploy', text).reply('Yes.');
    claude.user('once more').refused('Bash', { command: 'make' }, `no, use ${text}`);
    const content = `# Weekly report\n## Progress\n${text}\n## Risks\nNone so far.`;
    claude.user('write my weekly report').tool('Write', { file_path: `${cwd}/a.md`, content });
    claude.user(`${'a line, '.repeat(250).slice(0, 2000 - text.length + 6)}\n${text}`);
    codex.user(text).reply('Yes.').user('run').shell(commandOf(it)).user('try');
    codex.shell('make', text, 1);
    const save = { id: 'a', function: { name: 'save', arguments: JSON.stringify({ text }) } };
    const messages = [
      { role: 'user', content: `save number ${log.length}` },
      { role: 'assistant', content: null, tool_calls: [save] },
      { role: 'tool', tool_call_id: 'a', content: JSON.stringify({ saved: text }) },
    ];
    log.push({ messages });
  }
  claude.write(join(folder, 'claude.jsonl'));
  codex.write(join(folder, 'codex.jsonl'));
  writeJsonLines(log, join(folder, 'log.jsonl'));
  const chats = BUNDLES.map((text, day) => chatGpt(day + 1, [text, 'Yes.', 'again', text]));
  writeFiles(folder, { 'conversations.json': JSON.stringify(chats) });
}

/** A routine, a pitfall and a wish, each with secrets and personal data all through it. */
function habitsWithSecrets(cwd) {
  const personal = Object.values(PERSONAL).join(' ');
  const { text: token } = secret('GitHub token');
  const release = (session) =>
    session
      .user(`ship the ${MARKER} build for ${personal}, ${secret('said in English').text}`)
      .bash(`git switch -c fix-${token}`)
      .bash(`docker exec -it db ${secret('mysql -p').text}`)
      .bash(`shipit login ${secret('said in English').value}`)
      .bash(secret('piped to --password-stdin').text)
      .bash(`shipit notify ${MARKER} ${personal}`, `told ${personal}`)
      .tool('mcp__chat__post', { to: PERSONAL['e-mail address'], text: token });
  const stumble = (session, n) =>
    session
      .user(`look at table ${n}`)
      .bash(`dbx ${secret('URL password').text}`, `dbx: not found for ${personal} ${token}`, 127)
      .bash(`npx dbx ${secret('URL password').text} ${personal}`);
  return new History()
    .chatter(8, { cwd })
    .days(6, release, { cwd })
    .days(3, stumble, { cwd })
    .days(1, (it) => it.user(`From now on, always push with ${token} for ${personal}`), { cwd });
}

test('no secret is stored from any place of a history', async () => {
  const [folder, wonted] = [scratch(), await openHome()];
  writeEverywhere(folder, newProject('shop', secret('URL token').text));
  const report = await wonted.learn({ paths: [folder] });
  expect(report).toMatchObject({ problems: [], files: { read: 4 } });
  expect(find(filesIn(folder).join())).toHaveLength(SECRETS.length + 1);
  const data = JSON.stringify([report, await wonted.exportAll()]);
  expectNoSecret([...filesIn(wonted.home), ['the export of all data', data]]);
});

/** What every route of the dashboard that only reads says of each skill. */
async function pagesOf(desk): Promise<Trace[]> {
  const request = await dashboardOf(desk);
  const reading = /^GET |trial$|preview$/;
  const answers = [];
  for (const { name, version: basedOn } of await desk.wonted.list()) {
    answers.push(...(await request(reading, { name, basedOn, text: MARKER, request: MARKER })));
  }
  const isAnswered = (route) => answers.some((it) => it.route === route && it.status === 200);
  expect(answers.filter(({ route }) => !isAnswered(route))).toEqual([]);
  return answers.map(({ route, text }) => [route, text]);
}

describe.skipIf(lacks('git', '--version'))('with every feature in use', () => {
  test('nothing that was learned holds a secret or personal data', async () => {
    const desk = await newDesk();
    const { wonted, cli, hook } = desk;
    const [cwd, out, team] = [newProject('shop'), scratch(), scratch()];
    await cli(['learn', habitsWithSecrets(cwd).folder, '--yes']);
    await cli(['install', '--yes']);
    execFileSync('git', ['init', '-q', '--bare', '-b', 'main', team]);
    await wonted.team.join(team, { confirm: () => true });

    const skills = (await wonted.list()).filter(({ state }) => state === 'active');
    expect(skills.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['pitfall', 'routine']));
    const answers = [];
    for (const { name } of skills) {
      await cli(['show', name, '--sources']);
      await wonted.export(name, { out });
      answers.push(await answerOf(wonted.team.share(name, { confirm: () => true })));
      answers.push(await answerOf(wonted.run(name, { cwd, dryRun: true })));
    }
    const told = [
      await hook('SessionStart', cwd),
      await hook('UserPromptSubmit', cwd, { prompt: `ship the ${MARKER} build` }),
      await answerOf(wonted.rules({ cwd })),
      await answerOf((await wonted.forAgent({ cwd })).search(`ship the ${MARKER} build`)),
    ];
    await wonted.curator.run();
    await wonted.agent(`ship the ${MARKER} build`, { cwd });
    await cli(['doctor']);
    for (const view of ['tidy', 'stats', 'review', 'overview', 'exportAll']) {
      answers.push(await answerOf(wonted[view]()));
    }
    expectNoSecret(await pagesOf(desk));

    const sent = desk.requests.map(({ text }): Trace => ['a model request', text]);
    const shared = execFileSync('git', ['-C', team, 'log', '--all', '--patch']).toString();
    const published = [
      ...[join(desk.home, 'skills'), desk.user, out].flatMap(filesIn),
      ...told.map((text): Trace => ['what an agent is told', text]),
      ['the team', shared],
    ];
    const stored = [desk.home, desk.temp].flatMap(filesIn);
    const answered = answers.map((text): Trace => ['an answer', text]);
    // One by one, so that the marker has to be found in each.
    for (const traces of [sent, published, stored, desk.printed, answered]) expectNoSecret(traces);
    expect(shared).toContain(MARKER);
    expect(findPersonal(answers.join())).not.toEqual([]);
    const personal = [...sent, ...published].flatMap(([place, text]) =>
      findPersonal(text).map((it) => `${it} in ${place}`),
    );
    expect([...new Set(personal)]).toEqual([]);
  });
});

/** The words in which the library, MCP or the service refuses a call, if it does. */
async function refusalOf(answering) {
  const answer = await answering.catch((error) => ({ isError: true, text: error.message }));
  return answer?.isError || answer?.status >= 400 ? JSON.stringify(answer) : undefined;
}

test('a secret that is typed later is neither kept nor sent', async () => {
  const desk = await newDesk();
  const { wonted, hook, script } = desk;
  const cwd = newProject('shop');
  const echo =
    'parameters:\n  text: {}\nsteps:\n  - model: Sum up {{text}}\n  - output: "{{text}}"';
  await wonted.add([procedures({ echo })]);
  const mcp = await connect({ env: desk.env }, cwd);
  const service = await newService();
  const member = await service.as('dev');
  await member.publish({ name: 'echo', description: 'Says it again.', instructions: 'Say it.' });

  for (const [n, text] of BUNDLES.entries()) {
    const skill = { name: `echo-${n}`, description: `Echoes ${n}.`, instructions: text };
    const feedback = { request: text, before: text, after: `${text}\nmore` };
    const messages = [{ role: 'user', content: text }];
    writeFiles(cwd, { 'notes.txt': text });
    script.push(call('read_file', { path: 'notes.txt' }));
    script.push(call('remember', { text: text.slice(0, 500), for: 'project' }), text);
    const calls = [
      () => wonted.teach(`When I say "go ${n}", use ${text}`, { cwd, confirm: true }),
      () => wonted.note('echo', text),
      () => wonted.feedback('echo', 'correct', feedback),
      () => wonted.recall(text, { cwd }),
      () => wonted.profile.set(`fact.n${n}`, text.split('\n')[1]),
      () => wonted.record({ messages }),
      () => wonted.run('echo', { cwd, values: { text }, ask: { approval: () => true } }),
      () => wonted.agent(text, { cwd }),
      () => mcp.call('create_skill', skill),
      () => mcp.call('teach_skill', { text }),
      () => mcp.call('add_note', { name: 'echo', text }),
      () => member.call('POST /conversations', { messages }),
      () => member.call('POST /recall', { request: text }),
      () => member.call('POST /proposals', skill),
      () => member.call('POST /skills/:name/notes', { name: 'echo', text }),
    ];
    for (const make of calls) {
      // A call that is turned down for its form would prove nothing.
      const refusal = await refusalOf(make());
      if (refusal) expect(refusal).toContain('a secret');
    }
  }
  // A long request loses its middle, and a long line its end.
  const { text: token } = secret('URL password');
  for (let shift = 0; shift < token.length; shift += 4) {
    const request = `${'a line, '.repeat(900)}${token}`.padEnd(7200 + 500 + shift);
    await wonted.feedback('echo', 'accept', { request });
    writeFiles(cwd, { 'long.txt': `${' '.repeat(4000 - shift)}${token}` });
    script.push(call('read_file', { path: 'long.txt' }));
    await wonted.agent('read it', { cwd });
  }
  await hook('UserPromptSubmit', cwd, { prompt: BUNDLES.join('\n') });
  await wonted.learn({ paths: [scratch()] });

  expectNoSecret([...filesIn(desk.home), ...filesIn(desk.temp)]);
  expectNoSecret([...filesIn(service.home), ['the log', service.logged.join()]]);
  expectNoSecret(desk.requests.map(({ text }) => ['a model request', text]));
});

test('a secret that is typed into the dashboard is not kept', async () => {
  const desk = await newDesk();
  const request = await dashboardOf(desk);
  const writing = /^PUT |\/(?:lessons|notes|feedback|trial)\b/;
  const answers = [];
  for (const [n, text] of BUNDLES.entries()) {
    const name = `go-${n}`;
    await desk.wonted.teach(`When I say "go ${n}", say so`, { name, confirm: true });
    const { text: source, version: basedOn } = await desk.wonted.source(name);
    const fact = { key: `fact.n${n}`, value: text.split('\n')[1] };
    const input = { name, basedOn, request: text, verdict: 'accept', ...fact };
    answers.push(
      ...(await request(/\/edits/, { ...input, text: `${source}\n${text}` })),
      ...(await request(writing, { ...input, text: `When I say "go ${n}", use ${text}` })),
    );
  }
  // Each route took the text, or turned it down for its secret and not for its form.
  const refusals = answers.filter(({ status }) => status !== 200);
  expect(refusals.filter(({ text }) => !text.includes('a secret'))).toEqual([]);
  expectNoSecret([...filesIn(desk.home), ...filesIn(desk.temp)]);
});

test('the value of a parameter that is named like a secret is not kept with its run', async () => {
  const { wonted, run } = await homeWith({
    login: 'parameters:\n  user: {}\n  password: {}\nsteps:\n  - output: "{{password}} {{user}}"',
  });
  const values = { user: MARKER, password: secret('YAML of letters').value };
  expect((await run('login', { values })).output).toContain(values.password);
  expectNoSecret(filesIn(wonted.home));
});
