import { expect, test } from 'vitest';
import { ClaudeTranscript } from '../../../test/support/claude-transcript.ts';
import { callsOf, episodesOf, foldersOf } from '../../../test/support/history-files.ts';

const session = () => new ClaudeTranscript();

test('keeps the request, the work and the reply', async () => {
  const opened = '<ide_opened_file>The user opened the file /home/dev/shop/b.ts in the IDE.';
  const [episode] = await episodesOf(
    session()
      .user([`${opened}</ide_opened_file>`, 'fix it'].map((text) => ({ type: 'text', text })))
      .tool('TodoWrite', {})
      .tool('Read', { file_path: '/home/dev/shop/a.ts' }, 'text '.repeat(900))
      .tool('Edit', { file_path: 'c.ts' }, '<tool_use_error>No match</tool_use_error>', true)
      .bash('npm test', '1 failed', 1)
      .reply('Done.')
      .user('thanks'),
  );
  expect(episode).toMatchObject({
    request: 'fix it',
    reply: 'Done.',
    outcome: 'accepted',
    files: ['b.ts', 'a.ts'],
    workplace: { folder: '/home/dev/shop' },
  });
  expect(callsOf(episode)).toEqual(['ok read:a.ts', 'blocked edit:c.ts', 'failed npm test']);
  expect(episode.calls.map(({ output }) => output)).toEqual(['', 'No match', '1 failed']);
});

test('tells what the person typed from what the host wrote', async () => {
  const attachment = { type: 'queued_command', commandMode: 'prompt', prompt: 'and lint' };
  const episodes = await episodesOf(
    session()
      .command('model', 'other')
      .command('some-new-built-in')
      .user('<local-command-stdout>Set</local-command-stdout>')
      .command('ship', 'v2')
      .user('Base directory for this skill: x', { isMeta: true })
      .tool('Skill', { skill: 'gone' }, '<tool_use_error>Unknown skill</tool_use_error>', true)
      .user('<task-notification>done</task-notification>')
      .user('summary', { isCompactSummary: true })
      .user('<bash-input>make</bash-input>')
      .record('attachment', { attachment })
      .user('Implement the following plan: x'),
  );
  expect(episodes.map(({ start, request }) => [start, request])).toEqual([
    ['command', 'v2'],
    ['typed', 'and lint'],
    ['plan', ''],
  ]);
  expect(callsOf(episodes[0])).toEqual(['ok skill:ship', 'blocked skill:gone', 'unknown make']);
  expect(episodes[0].guidedBy).toEqual(['ship']);
});

test.each([
  ['rejected', undefined, (work) => work.refused('Bash', { command: 'rm a' })],
  ['corrected', 'use trash', (work) => work.refused('Bash', { command: 'rm a' }, 'use trash')],
  ['silent', undefined, (work) => work.refused('ExitPlanMode', {})],
  ['silent', undefined, (work) => work.user('[Request interrupted by user]').user('go on')],
  ['corrected', 'no, use eza', (work) => work.user('no, use eza')],
  ['accepted', undefined, (work) => work.command('commit')],
])('outcome %# is %s', async (outcome, correction, next) => {
  const [episode] = await episodesOf(next(session().user('tidy up').bash('ls')));
  expect([episode.outcome, episode.correction]).toEqual([outcome, correction]);
});

test("a subagent's work is a delegation in its parent's session", async () => {
  const subagent = new ClaudeTranscript({ session: 'parent' });
  subagent.fields.isSidechain = true;
  expect(await episodesOf(subagent.user('Search the code').bash('ls'))).toMatchObject([
    { start: 'delegation', request: '', session: 'parent' },
  ]);
});

test('a fork has the ids of the original', async () => {
  const original = session().user('build').bash('make');
  const fork = session();
  fork.records = original.records.map((record) => ({ ...record, ...fork.fields }));
  const [[first], [copy, again]] = [
    await episodesOf(original),
    await episodesOf(fork.user('build')),
  ];
  expect(copy.id).toBe(first.id);
  expect(again.id).not.toBe(first.id);
});

test('places a command in the folder that its record names', async () => {
  const transcript = session().user('test it').bash('make');
  transcript.fields.cwd = '/home/dev/shop/web';
  transcript.bash('npm test').bash('cd .. && make').user('again').bash('npm test');
  const episodes = await episodesOf(transcript);
  expect(episodes.map(foldersOf)).toEqual([[undefined, 'web', undefined], ['web']]);
  expect(episodes[1].workplace).toEqual({ folder: '/home/dev/shop' });
});

test("makes a tool of the person's own subagent, and keeps no subagent's prompt", async () => {
  const [episode] = await episodesOf(
    session()
      .user('review it')
      .tool('Task', { subagent_type: 'auditor', description: 'Audit', prompt: 'Read it all' })
      .tool('Agent', { subagent_type: 'docs:writer', prompt: 'Write it up' })
      .tool('Task', { subagent_type: 'Explore', prompt: 'Look around' }),
  );
  expect(episode.calls.flatMap((call) => call.actions)).toEqual([
    { kind: 'tool', name: 'subagent:auditor', args: {} },
    { kind: 'tool', name: 'subagent:docs:writer', args: {} },
    { kind: 'tool', name: 'Task', args: { subagent_type: 'Explore' }, general: true },
  ]);
});
