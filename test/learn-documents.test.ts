import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { editsIn } from '../src/hosts/tool-table.ts';
import { keepRewrites } from '../src/library/loop/rewrites.ts';
import { openSqlite } from '../src/store/sqlite.ts';
import { chatGpt, claudeChat } from './support/chat-exports.ts';
import { chineseReport, minutes, PLANTED, weeklyReport } from './support/documents.ts';
import { edit, History, namesOf, PROJECT } from './support/habits.ts';
import { openHome, textOf, writeFiles } from './support/library.ts';
import { serveModel } from './support/model-server.ts';
import { APPROVING } from './support/runs.ts';
import { scratch } from './support/scratch.ts';

async function learnChats(chats, options) {
  const wonted = await openHome(options);
  const folder = writeFiles(scratch(), { 'conversations.json': JSON.stringify(chats) });
  expect((await wonted.learn({ paths: [folder] })).problems).toEqual([]);
  return { wonted, skills: await wonted.list() };
}

const asks = (session, n) =>
  session.user(`Write my weekly report. Notes: Zorvex signed for ${4817 + n} seats`);
const accepted = (session, n) => asks(session, n).reply(weeklyReport(n)).user('thanks');

test('two accepted reports become a skill with their form and none of their facts', async () => {
  const history = new History().days(2, accepted);
  const [skill] = await history.active();
  expect(skill).toMatchObject({ name: 'weekly-report', kind: 'routine' });
  expect(skill.text).toContain('3. `## Progress`: bullets (3)');
  expect(skill.text + readFileSync(join(skill.path, 'wonted.yaml'))).not.toMatch(PLANTED);

  const recall = (request, cwd = PROJECT) => history.wonted.recall(request, { cwd });
  for (const request of [
    'write my weekly report',
    'draft the weekly update',
    '帮我写周报',
    '按老规矩来',
  ]) {
    const { decision, matches } = await recall(request);
    expect([request, decision, matches[0].name]).toEqual([request, 'suggest', 'weekly-report']);
  }
  expect((await recall('fix the report page')).decision).toBe('none');
  expect((await recall('write my weekly report', '/elsewhere')).matches).toEqual([]);
});

test('three Chinese reports from a chat are the usual', async () => {
  const chats = [0, 1, 2].map((n) =>
    chatGpt(1 + 7 * n, ['帮我写周报：苍岚签约了', chineseReport(n)]),
  );
  const { wonted, skills } = await learnChats(chats);
  expect(textOf(skills[0])).toContain('`三、下周计划`：编号列表，2 条');
  expect(textOf(skills[0])).not.toMatch(PLANTED);
  for (const request of ['按老规矩来', '帮我写周报']) {
    expect(await wonted.recall(request)).toMatchObject({
      decision: 'use',
      matches: [{ name: 'weekly-report' }],
    });
  }
});

test('two that were only left to stand are a candidate, and one is nothing', async () => {
  const chats = [0, 1].map((n) => claudeChat(1 + n, ['turn this into minutes', minutes(n)]));
  expect((await learnChats(chats)).skills).toMatchObject([
    { name: 'meeting-minutes', state: 'candidate' },
  ]);
  expect((await learnChats(chats.slice(1))).skills).toEqual([]);
});

test('the last revision counts, and a rejected document does not', async () => {
  const inProse = (n) => weeklyReport(n).replaceAll('- ', '');
  const history = new History()
    .days(2, (session, n) =>
      asks(session, n)
        .reply(weeklyReport(n))
        .user('no bullet points')
        .reply(inProse(n))
        .user('thanks'),
    )
    .days(3, (session, n) => asks(session, n).reply(weeklyReport(n)).user('scrap that'));
  const [skill] = await history.active();
  expect(skill.text).toContain('`## Progress`: prose');
});

test('a written file is a document, and its folder is remembered', async () => {
  const history = new History().days(3, (session, n) => {
    const file_path = `${PROJECT}/reports/week-${n}.md`;
    asks(session, n).tool('Write', { file_path, content: weeklyReport(n) });
  });
  const [skill] = await history.active();
  expect(skill.text).toContain('Save it in `reports/`.');
});

test('a file that a patch adds has its text', () => {
  const patch = '*** Begin Patch\n*** Add File: a.md\n+# One\n+two\n*** End Patch';
  expect(editsIn(patch)).toEqual([{ kind: 'create', path: 'a.md', text: '# One\ntwo' }]);
});

test("the user's rewritten version wins", async () => {
  const [name, text] = ['week.md', weeklyReport(0)];
  const history = new History().days(2, (session) =>
    asks(session, 0).tool('Write', { file_path: `${PROJECT}/${name}`, content: text }),
  );
  expect(await history.active()).toEqual([]);

  const db = await openSqlite(join(history.wonted.home, 'wonted.db'));
  const before = { name, text, own: [...text.split('\n').keys()] };
  const files = [{ before, text: text.replace('Risks', 'Blockers'), changedAt: 0 }];
  for (const { id } of await db.selectFrom('episodes').select('id').execute()) {
    await keepRewrites({ db, owner: 'local' }, { episode: id, files });
  }
  await db.destroy();
  const [skill] = await history.active();
  expect(skill.text).toContain('4. `## Blockers`');
});

const SUMMARY =
  '## Summary\n- Fixed the totals in the page\n\n## Testing\n- All the tests pass now\n';

test.each([
  ['a closing summary', (session) => edit(session.user('update the status report'), 'report.ts')],
  ['an answer with headings', (session) => session.user('why is checkout slow')],
  ['a look at a report', (session) => session.user('investigate this bug report')],
  ['the gist of a report', (session) => session.user("summarise Ana's weekly report")],
])('%s is no document', async (_, work) => {
  const history = new History().days(4, (session) => work(session).reply(SUMMARY).user('thanks'));
  expect(namesOf(await history.learn())).toEqual([]);
});

test('the skill carries the style, and what was stated changes its form', async () => {
  const history = new History().days(2, accepted);
  await history.learn();
  const stated = {
    tone: 'formal',
    bullets: 'no',
    'word.client': 'customer',
    'recipient.boss': 'Ana',
  };
  for (const [key, value] of Object.entries(stated)) await history.wonted.profile.set(key, value);
  const [{ text }] = await history.active();
  expect(text).toMatch(/tone: formal.*Say `customer`, not `client`.*`## Progress`: prose/s);
  expect(text).not.toContain('Ana');
});

test('a standing wish from a chat waits for approval', async () => {
  const { skills } = await learnChats([chatGpt(1, ['From now on, talk like a pirate', 'Arr.'])]);
  expect(skills).toMatchObject([{ kind: 'preference', state: 'draft' }]);
});

test('the runner writes one from notes, and holds the model to the form', async () => {
  const { env, requests } = await serveModel(['A good week.', weeklyReport(2)]);
  const chats = [0, 1].map((n) => chatGpt(1 + n, ['weekly report', weeklyReport(n), 'thanks']));
  const { wonted } = await learnChats(chats, { env: { ...process.env, ...env } });
  const options = { cwd: scratch(), values: { notes: 'Marbeth signed' }, ask: APPROVING };
  const { output } = await wonted.run('weekly-report', options);
  expect(output.trim()).toBe(weeklyReport(2).trim());
  expect(JSON.stringify(requests[0])).toMatch(/## Highlights.*Marbeth signed/);
  expect(JSON.stringify(requests[1])).toMatch(/It has the headings .*`Risks`/);
});
