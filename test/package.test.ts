import { execSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { scratch } from './support/scratch.ts';

const ROOT = join(import.meta.dirname, '..');
const NOTICES = join(ROOT, 'dist/THIRD-PARTY-NOTICES.txt');

describe('the package', () => {
  const listing = execSync('npm pack --dry-run --ignore-scripts --json', {
    cwd: ROOT,
    stdio: 'pipe',
  });
  const [{ files, unpackedSize }] = JSON.parse(listing);
  const paths = files.map(({ path }) => path);

  test('holds only what runs, and its licences', () => {
    const inBulk = [
      /^dist\/[^/]+-[\w-]{8}\.cjs$/,
      /^dist\/web\/assets\/[^/]+\.(js|css|svg|woff2)$/,
      /^suites\/everyday\//,
      /^trainer\/wonted_trainer\/\w+\.py$/,
      /^README[\w.-]*\.md$/,
    ];
    expect(paths.filter((path) => !inBulk.some((kind) => kind.test(path))).sort()).toEqual([
      'LICENSE',
      'dist/THIRD-PARTY-NOTICES.txt',
      'dist/WORD-LIST-NOTICES.txt',
      'dist/cli.cjs',
      'dist/hook/hook.cjs',
      'dist/index.cjs',
      'dist/index.d.ts',
      'dist/index.js',
      'dist/web/THIRD-PARTY-NOTICES.md',
      'dist/web/index.html',
      'package.json',
      'trainer/requirements.txt',
      'wonted.schema.json',
    ]);
  });

  test('loses no file of the suite to the rules by which npm ignores', () => {
    const suite = readdirSync(join(ROOT, 'suites'), { recursive: true })
      .map((path) => `suites/${path.replaceAll('\\', '/')}`)
      .filter((path) => statSync(join(ROOT, path)).isFile());
    expect(paths).toEqual(expect.arrayContaining(suite));
  });

  test('stays under 8 MB', () => {
    expect(unpackedSize).toBeLessThan(8e6);
  });
});

test('an uncaught error of the library is not buried under its source', () => {
  const library = JSON.stringify(pathToFileURL(join(ROOT, 'dist/index.js')));
  const program = `await (await (await import(${library})).open()).show('nothing')`;
  const { stderr } = spawnSync(process.execPath, ['--input-type=module', '--eval', program], {
    env: { ...process.env, WONTED_HOME: scratch() },
    encoding: 'utf8',
  });
  expect(stderr).toContain('WontedError: No skill is named "nothing".');
  expect(stderr.length).toBeLessThan(3000);
});

test.each(['commander', 'kysely', 'yaml', 'zod'])('the build ships the licence of %s', (name) => {
  const notices = readFileSync(NOTICES, 'utf8').split(/^(?=Name: )/m);
  const notice = notices.find((text) => text.startsWith(`Name: ${name}\n`));
  expect(notice).toMatch(/Permission (is hereby granted|to use)/);
});

test.each(['react', '@mantine/core', '@fontsource-variable/inter'])(
  'the dashboard ships the licence of %s',
  (name) => {
    const path = join(ROOT, 'dist/web/THIRD-PARTY-NOTICES.md');
    const notices = readFileSync(path, 'utf8').split(/^(?=## )/m);
    const notice = notices.find((text) => text.startsWith(`## ${name} `));
    expect(notice).toMatch(/Permission is hereby granted/);
  },
);
