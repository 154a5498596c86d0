import { expect, test } from 'vitest';
import { ClaudeTranscript } from '../../test/support/claude-transcript.ts';
import { episodesOf } from '../../test/support/history-files.ts';

const PASSWORD = 'Marmalade47';
const KEY = 'q7Zk2Vx9Lm4Tb8Rw'.repeat(2);
const FILE = { file_path: '/home/dev/shop/.env' };

async function stored(work) {
  const session = new ClaudeTranscript();
  work(session);
  return JSON.stringify(await episodesOf(session));
}

test.each([
  ['a request', (it) => it.user(`the password is ${PASSWORD}, go on`)],
  ['a command', (it) => it.user('go').bash(`export DB_PASSWORD=${PASSWORD}`)],
  ['an output', (it) => it.user('go').bash('env', `DB_PASSWORD=${PASSWORD}`)],
  ['a file of secrets', (it) => it.user('go').tool('Read', FILE, `DB_PASSWORD=${PASSWORD}`)],
])('a secret that is named in %s is hidden in all of its episode', async (_, name) => {
  const reply = `${'a line, '.repeat(49)}${PASSWORD} is cut here`;
  const text = await stored((it) => name(it).bash(`login ${PASSWORD}`, PASSWORD).reply(reply));
  expect(text).toContain('["login","<secret>"]');
  expect(text).not.toContain('Marmal');
});

test('a long random word that is pasted is taken for a key', async () => {
  const commit = '3f2a9c41d07be6a5583f2a9c41d07be6a5581234';
  const text = await stored((it) => it.user(`try ${KEY} on ${commit}`).bash(`login ${KEY}`));
  expect(text).toContain(`try <secret> on ${commit}`);
  expect(text).not.toContain(KEY);
});

test.each([
  'TestLogin_ReturnsErrorOverHTTPAndTLSV2',
  'refs/builds/nightly/7Q/01HZX4M8K2P9R5T7V3W6Y1B0CD',
])('%s is not taken for a key', async (name) => {
  expect(await stored((it) => it.user(`look at ${name}`))).toContain(`look at ${name}`);
});

test('a password that is an ordinary word is hidden only under its name', async () => {
  const text = await stored((it) => it.user('go').bash('PGPASSWORD=postgres psql -U postgres'));
  expect(text).toContain('"words":["psql","-U","postgres"],"env":["PGPASSWORD=<secret>"]');
});

test.each([
  [{ element: 'Password textbox', text: PASSWORD }],
  [{ key: 'DB_PASSWORD', value: PASSWORD }],
  [{ args: ['--password', PASSWORD] }],
  [{ env: { MAPS_KEY: KEY } }],
])('a secret is told by the fields around it: %j', async (input) => {
  const text = await stored((it) => it.user('go').tool('mcp__any__do', input));
  expect(text).toContain('<secret>');
  expect(text).not.toMatch(/Marmal|q7Zk/);
});

test.each([
  `docker exec -it db mysql -h db -u root -p${PASSWORD}`,
  `mysql -p'two ${PASSWORD}'`,
  `DB_PASSWORD="it's${PASSWORD}" make`,
])('a secret is told by the words before it: %s', async (command) => {
  expect(await stored((it) => it.user('go').bash(command))).not.toContain('Marmal');
});
