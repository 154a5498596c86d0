import { lintSource } from '@secretlint/core';
import { creator } from '@secretlint/secretlint-rule-preset-recommend';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { endsOf, endsWithError, startOf } from './excerpt.ts';
import { redact } from './redact.ts';

const random = (length) => 'q7Zk2Vx9Lm4Tb8Rw'.repeat(100).slice(0, length);
const pem = (edge) => `-----${edge} RSA PRIVATE ${'KEY'}-----`;
const KEY_BODY = `MIIE${random(60)}\n${random(64)}\n${random(64)}`;
const KEYS = [
  `ghp${'_'}${random(36)}`,
  `github_pat${'_'}${random(82)}`,
  `sk-ant${'-'}api03-${random(93)}AA`,
  `sk${'-'}${random(20)}T3BlbkFJ${random(20)}`,
  `xoxb${'-'}1234567890-1234567890-${random(24)}`,
  `npm${'_'}${random(36)}`,
  `AIza${random(35)}`,
  `AKIA${random(16).toUpperCase()}`,
  `eyJ${random(30)}.eyJ${random(900)}.${random(43)}`,
];

test.each(KEYS)('redacts key %#', (key) => {
  expect(redact(`use ${key} here`)).toBe('use <secret> here');
});

test.each([
  ['postgres://app:§@db/main', 'p@ss1'],
  ['https://§@example.com/a.git', random(32)],
  ['Authorization: Basic §', 'dXNlcjpwYXNz'],
  ['send Bearer §', random(24)],
  ['DB_PASSWORD=§ make', 'swordfish'],
  ['export API_TOKEN="§"', 'two words'],
  ['login --password § --verbose', 'swordfish'],
  ['{"api_key": "§", "a": 1}', 'abc'],
  ['{\\"apiKey\\":\\"§\\"}', 'abc'],
  ['db:\n  password: §\n', 'swordfish'],
  ['密码：§，别忘了', 'swordfish'],
  ['資料庫密碼是 §', 'abc123'],
  ['my password is §', 'hunter22'],
  ['curl -s -u admin:§ example.com', 'swordfish'],
  ['mysql -u root -p§ shop', 'swordfish'],
  ['aws configure set aws_secret_access_key §', 'swordfish'],
  ['the deploy key §', random(32)],
  ['token: see?password=§', 'swordfish'],
  ['a\n§\nb', `${pem('BEGIN')}\n${KEY_BODY}\n${pem('END')}`],
  ['a\n§', `${pem('BEGIN')}\n${KEY_BODY}`],
  ['§ b', `${KEY_BODY}\n${pem('END')}`],
])('redacts %j', (form, secret) => {
  expect(redact(form.replace('§', secret))).toBe(form.replace('§', '<secret>'));
});

test.each([
  'max_output_tokens: 5',
  'fix the password form',
  'curl -H "Authorization: Bearer $GITHUB_TOKEN" https://example.com:8080/a@b',
  'GH_TOKEN=$(gh auth token) gh pr list',
  'docker login --password-stdin -u ci',
  'const token = await getToken();',
  'password: string;',
  'apiKey: process.env.API_KEY,',
  'invalid token: expired',
  'git checkout task-runner-with-a-long-name-2',
  'git show 3f2a9c41d07be6a5583f2a9c41d07be6a5581234',
  'mkdir -p build && ssh -p 2222 host',
  'add basic authentication',
  '修改密码页面',
])('leaves %j alone', (text) => {
  expect(redact(text)).toBe(text);
});

test('secretlint finds nothing in redacted text', async () => {
  const lint = async (content) => {
    const config = { rules: [{ id: creator.meta.id, rule: creator }] };
    const source = { content, filePath: 'a.txt', contentType: 'text' };
    return (await lintSource({ source, options: { config } })).messages.length;
  };
  const text = [...KEYS, `https://ci:${random(12)}@example.org/`].join('\n');
  expect(await lint(text)).toBeGreaterThanOrEqual(5);
  expect(await lint(redact(text).replaceAll('<secret>', ''))).toBe(0);
});

test('no cut leaves a part of a secret', () => {
  const secrets = [
    ...KEYS,
    `PASSWORD=${random(700)}`,
    `redis://:${random(90)}@db`,
    `${pem('BEGIN')}\n${`${KEY_BODY}\n`.repeat(12)}${random(20)}\n${pem('END')}`,
  ];
  const padding = fc.nat(1200).map((length) => 'a line, '.repeat(150).slice(0, length));
  const cut = fc.constantFrom(startOf, endsOf, endsWithError);
  fc.assert(
    fc.property(
      padding,
      fc.constantFrom(...secrets),
      padding,
      cut,
      (before, secret, after, cut) => {
        expect(cut(`${before}\nerror:\n${secret}\n${after}`, 300)).not.toMatch(/q7Z|Vx9|Tb8/i);
      },
    ),
    { numRuns: 3000 },
  );
});

test('an excerpt of a failure keeps an error from the middle', () => {
  const noise = 'compiling a part\n'.repeat(200);
  const excerpt = endsWithError(`${noise}\x1b[31merror\x1b[0m: no such crate\n${noise}done`, 700);
  expect(excerpt).toMatch(/^compiling.*\n…\nerror: no such crate.*\n…\n.*done$/s);
  expect(excerpt.length).toBeLessThan(720);
});
