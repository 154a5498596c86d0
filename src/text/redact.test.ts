import { lintSource } from '@secretlint/core';
import { creator } from '@secretlint/secretlint-rule-preset-recommend';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finderOf, secrets } from '../../test/support/secrets.ts';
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
  ['cd db && mysql -p§ && ls -p', 'sword&&fish'],
  ['connect(password=§', 'password1)'],
  ['aws configure set aws_secret_access_key §', 'swordfish'],
  ['the deploy key §', random(32)],
  ['token: see?password=§', 'swordfish'],
  ['a\n§\nb', `${pem('BEGIN')}\n${KEY_BODY}\n${pem('END')}`],
  ['a\n§', `${pem('BEGIN')}\n${KEY_BODY}`],
  ['a\n§\n\nThe page goes on.', `${pem('BEGIN')}\n${KEY_BODY}`],
  ['1\t§\n6\tb', `${pem('BEGIN')}\n2\t${random(64)}\n3\t${random(64)}\n4\tab==\n5\t${pem('END')}`],
  ['a\n> §', `${random(64)}\n> ${random(64)}\n> ab==\n> ${pem('END')}`],
  ['curl example.com \\\n  -u admin:§', 'swordfish'],
  ['git switch fix-§', KEYS[0]],
  ['SMTP_PASSWORD=§', 'Ab(3!x[9'],
  ['PASSWORD_PROD=§', 'hunter22'],
  ['{"token": "§"}', random(900)],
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
  'input("Password: ")',
  '--- PASS: TestParse/socket12',
  'hash the password with argon2id, in password src/auth/v2/hash.ts',
  'key_file=/var/folders/6m/23f80p95q79kmhpm8w5/T/key',
  'docker run -u 1000:1000 my-sk-learn-image-for-the-team-2',
  'echo "$TOKEN" | docker login --password-stdin',
  'PWD=/srv/app2 make',
  'docker login example.com && docker run -p 80:80 shop',
  'gh secret set NAME && git checkout -b fix',
  'Client(api_key=api_key, password=password)',
  "console.log('Token:', token);",
  't.Errorf("password = %q, want one", got)',
  'print(f"token={self.token!r}")',
  ':param password: The one that was typed.',
  `A key starts with ${pem('BEGIN')} and is kept in a file.\n\nThe next part is about logs.`,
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

const anySecret = fc.constantFrom(...[1, 2, 3, 4, 5].flatMap((seed) => secrets(seed)));
const inJson = (text) => JSON.stringify({ output: text });
const surroundings = fc.constantFrom(
  (text) => text,
  (text) => `用这个${text}试试`,
  (text) => `see (${text}), thanks`,
  (text) => `one\n${text}\ntwo`.replaceAll('\n', '\r\n'),
  (text) => `one\n${text}`.replace(/^/gm, '-'),
  (text) => `one\n${text}`.replace(/^/gm, '> '),
  (text) => inJson(`one\n${text}\ntwo`),
  (text) => inJson(inJson(`one\t${text}`)),
);

test('a secret of any kind is gone in any surroundings, and stays so', () => {
  const isGone = (secret, surround) => {
    const text = surround(secret.text);
    const find = finderOf([secret]);
    expect(find(text)).toEqual([secret.kind]);
    expect(find(redact(text))).toEqual([]);
    expect(redact(redact(text))).toBe(redact(text));
  };
  fc.assert(fc.property(anySecret, surroundings, isGone), { numRuns: 3000 });
});

test('no cut leaves a part of a secret', () => {
  const long = [
    ...KEYS,
    `PASSWORD=${random(700)}`,
    `redis://:${random(90)}@db`,
    `${pem('BEGIN')}\n${`${KEY_BODY}\n`.repeat(12)}${random(20)}\n${pem('END')}`,
  ].map((text) => ({ kind: 'long', value: random(32), text }));
  const secret = fc.oneof(anySecret, fc.constantFrom(...long));
  const length = fc.oneof(fc.nat(300), fc.nat(1200));
  const padding = length.map((count) => 'a line, '.repeat(150).slice(0, count));
  const cuts = fc.constantFrom(startOf, endsOf, endsWithError);
  const isGone = (before, planted, after, cut) => {
    const excerpt = cut(`${before}\nerror:\n${planted.text}\n${after}`, 300);
    expect(finderOf([planted])(excerpt)).toEqual([]);
  };
  fc.assert(fc.property(padding, secret, padding, cuts, isGone), { numRuns: 3000 });
});

test('ordinary code, hashes and paths are kept', () => {
  const word = fc.constantFrom('user', 'token', 'password', 'key', 'auth', 'secret', 'cart', 'v2');
  const hash = fc.stringMatching(/^[\da-f]{40}$/);
  const lines = (a, b, commit) => [
    `import { ${a} } from '../${b}/${a}.ts';`,
    `const ${a} = await ${b}Store.read(${a}Id);`,
    `function check(${a}: string, ${b}: number): boolean {`,
    `if (${a} === ${b}.${a}) return;`,
    `src/${a}/${b}.test.ts:12:5 fails`,
    `commit ${commit} (fix/${a}-${b})`,
    `export ${a.toUpperCase()}="$${b.toUpperCase()}"`,
    `the ${a} is missing from the ${b} form`,
  ];
  const isKept = (...words) => {
    expect(lines(...words).map(redact)).toEqual(lines(...words));
  };
  fc.assert(fc.property(word, word, hash, isKept));
});

// A pattern that is quadratic would take minutes on each of these, and so fail by the timeout.
test.each([
  ...['a', 'A1', ' ', '\\', '"', "'a", '-', '-eyJ', '-SG.', '-sk-', '://a:', 'a:@', '<a', '--'],
  ...['password', 'password ', 'password=', 'token:"', 'key_', 'cookie: a', '密码', '$'],
  ...['curl ', 'mysql ', ' -u ', 'sudo -S echo ', `${pem('BEGIN')} `, `${pem('END')} `],
  `${random(40)} ${pem('END')}`,
])('text that is %j over and over is read in one go', (piece) => {
  const repeated = piece.repeat(300_000 / piece.length);
  expect(redact(`${repeated}\n\n${KEYS[0]} ${pem('END')}`)).not.toContain(KEYS[0]);
});

test('an excerpt of a failure keeps an error from the middle', () => {
  const noise = 'compiling a part\n'.repeat(200);
  const excerpt = endsWithError(`${noise}\x1b[31merror\x1b[0m: no such crate\n${noise}done`, 700);
  expect(excerpt).toMatch(/^compiling.*\n…\nerror: no such crate.*\n…\n.*done$/s);
  expect(excerpt.length).toBeLessThan(720);
});
