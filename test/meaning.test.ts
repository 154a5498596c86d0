import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lacks, skillTree } from './support/cli.ts';
import { newHooks } from './support/hooks.ts';
import { openHome, writeReleases } from './support/library.ts';
import { serveModel } from './support/model-hub.ts';
import { scratch } from './support/scratch.ts';

const SYNONYMS = [
  ['▁resize', '▁shrink', '缩小'],
  ['▁image', '▁photo', '▁Foto', '照片'],
  ['▁translate', '翻译'],
  ['▁letter', '▁mail', '信件'],
  ['▁release', '▁ship'],
  ['▁package', '▁parcel'],
  ['▁weather'],
];
const SKILLS = { 'resize-image': 'Resize an image.', 'translate-letter': 'Translate a letter.' };

async function newLibrary(variables = { WONTED_EMBEDDER: 'local' }) {
  const hub = await serveModel(SYNONYMS);
  const env = { HOME: scratch(), HF_HOME: scratch(), HF_ENDPOINT: hub.endpoint, ...variables };
  const progress = [];
  const wonted = await openHome({ env, onDownload: (step) => progress.push(step) });
  const cache = join(env.HF_HOME, 'wonted');
  async function fired(request, options = {}) {
    const { decision, matches } = await wonted.recall(request, options);
    return decision === 'none' ? undefined : matches[0].name;
  }
  const lexicon = () => join(cache, readdirSync(cache).sort()[0]);
  const finding = async () =>
    (await wonted.doctor()).findings.find(({ check }) => check === 'meaning');
  return { hub, env, wonted, cache, progress, fired, lexicon, finding };
}

test('meaning finds a skill by synonyms and in other languages, and stays quiet', async () => {
  const { wonted, fired, progress } = await newLibrary();
  await wonted.add([skillTree(SKILLS)]);
  expect(progress.at(-1)).toEqual({ stage: 'downloading', done: 7, total: 7 });

  for (const request of ['shrink my photo', '帮我缩小照片', '縮小照片', 'shrink the foto']) {
    expect(await fired(request)).toBe('resize-image');
  }
  expect((await wonted.recall('翻译信件')).reason).toMatch(/close in meaning to translate-letter/);
  for (const request of ['what is the weather', "don't shrink my photo", '', '???']) {
    expect(await fired(request)).toBeUndefined();
  }
});

test('nothing is downloaded until the setting says so, and the index follows it', async () => {
  const { hub, wonted, fired, finding } = await newLibrary({});
  await wonted.add([skillTree(SKILLS)]);
  await wonted.learn();
  expect([hub.sent, await fired('shrink my photo')]).toEqual([0, undefined]);
  expect(await finding()).toMatchObject({ status: 'note', detail: 'Recall uses words alone.' });

  await wonted.config.set('embedder', 'local');
  expect(await fired('shrink my photo')).toBe('resize-image');
  expect(await finding()).toMatchObject({ status: 'ok' });
  await wonted.config.unset('embedder');
  expect(await fired('shrink my photo')).toBeUndefined();

  hub.sent = 0;
  await wonted.config.set('embedder', 'local');
  expect([hub.sent, await fired('shrink my photo')]).toEqual([0, 'resize-image']);
  const overruled = await openHome({ home: wonted.home, env: { WONTED_EMBEDDER: 'off' } });
  expect((await overruled.recall('shrink my photo')).decision).toBe('none');
});

test('an embedder that has no embeddings is refused', async () => {
  const { wonted, env } = await newLibrary({});
  await expect(wonted.config.set('embedder', 'anthropic:small')).rejects.toThrow(/off, local/);
  env.WONTED_EMBEDDER = 'codex';
  await expect(wonted.learn()).rejects.toThrow(/WONTED_EMBEDDER must be off, local/);
});

test('a skill that is added later has meaning too', async () => {
  const { wonted, fired } = await newLibrary();
  for (const [name, description] of Object.entries(SKILLS)) {
    await wonted.add([skillTree({ [name]: description })]);
  }
  expect(await fired('缩小照片')).toBe('resize-image');
  expect(await fired('翻译信件')).toBe('translate-letter');
});

test('an accepted request gives its meaning to the skill, however many skills change', async () => {
  const { wonted, fired } = await newLibrary();
  const names = Array.from({ length: 70 }, (_, number) => `job${number}`);
  await wonted.add([skillTree(Object.fromEntries(names.map((name) => [name, 'Does a job.'])))]);
  await wonted.feedback('job5', 'accept', { request: 'resize the image' });
  expect(await fired('缩小照片')).toBe('job5');

  for (const name of names.slice(10, 30)) await wonted.feedback(name, 'accept', { request: name });
  expect(await fired('缩小照片')).toBe('job5');
  await wonted.feedback('job5', 'reject', { request: 'resize the image' });
  expect(await fired('缩小照片')).toBeUndefined();
});

test('meaning neither starts a routine by itself nor carries it out of its project', async () => {
  const { wonted, fired } = await newLibrary();
  const cwd = scratch();
  await wonted.learn({ paths: [writeReleases(scratch(), cwd, [1, 2, 3, 4, 5, 6])] });
  const name = await fired('release the package', { cwd });
  expect(name).toBeDefined();
  const { decision, matches } = await wonted.recall('parcel', { cwd });
  expect([decision, matches[0].name]).toEqual(['none', name]);
  expect((await wonted.recall('parcel', { cwd: scratch() })).matches).toEqual([]);
});

test('a download that is cut off leaves words working, and the next learn goes on', async () => {
  const { hub, wonted, fired, cache } = await newLibrary();
  hub.fails = ({ start }) => start > 1e6;
  const { added, problems } = await wonted.add([skillTree(SKILLS)]);
  expect(added).toHaveLength(2);
  expect(problems[0].cause).toMatch(/cannot get the embedding model/);
  expect(await fired('resize an image')).toBe('resize-image');
  expect(await fired('shrink my photo')).toBeUndefined();

  Object.assign(hub, { fails: () => false, sent: 0 });
  expect((await wonted.learn()).problems).toEqual([]);
  expect(hub.sent).toBeLessThan(1e6);
  expect(await fired('shrink my photo')).toBe('resize-image');
  expect(readdirSync(cache)).toHaveLength(2);
});

test.each([
  ['tokenizer.json', undefined, /tokenizer.json was answered with status 404/],
  ['tokenizer.json', Buffer.from('{"model":{}}'), /not the model/],
  ['model.safetensors', Buffer.from('<html>Sign in</html>'), /not the model/],
])('a hub that sends the wrong %s is named', async (name, content, cause) => {
  const { hub, wonted } = await newLibrary({});
  hub.files[name] = content;
  await expect(wonted.config.set('embedder', 'local')).rejects.toThrow(cause);
});

test.each([
  ['gone', (path) => rmSync(path)],
  ['cut short', (path) => writeFileSync(path, readFileSync(path).subarray(0, 1000))],
  ['overwritten inside', (path) => writeFileSync(path, readFileSync(path).fill(255, 12))],
])('with a lexicon that is %s the hook answers on words, until a learn', async (_, damage) => {
  const { wonted, lexicon, finding } = await newLibrary();
  await wonted.add([skillTree(SKILLS)]);
  const { claude } = newHooks({ WONTED_HOME: wonted.home });
  let session = 0;
  const ask = (prompt) => claude('UserPromptSubmit', { prompt, session_id: `s${session++}` });
  expect(ask('shrink my photo')).toContain('resize-image');

  damage(lexicon());
  expect(ask('shrink my photo')).toBe('');
  expect(ask('resize an image')).toContain('resize-image');
  expect(await finding()).toMatchObject({ status: 'fault', next: 'Run: wonted learn' });

  await wonted.learn();
  expect(ask('shrink my photo')).toContain('resize-image');
});

test('a lexicon that was only copied is not downloaded again', async () => {
  const { hub, wonted, fired, lexicon } = await newLibrary();
  await wonted.add([skillTree(SKILLS)]);
  utimesSync(lexicon(), 0, 0);
  hub.sent = 0;
  await wonted.learn();
  expect([hub.sent, await fired('shrink my photo')]).toEqual([0, 'resize-image']);
});

test('any text gets scores from 0 to 1', async () => {
  const { wonted } = await newLibrary();
  await wonted.add([skillTree(SKILLS)]);
  const part = fc.oneof(fc.constantFrom('photo', 'mail', '照片'), fc.string({ unit: 'binary' }));
  await fc.assert(
    fc.asyncProperty(fc.array(part), async (parts) => {
      const { matches } = await wonted.recall(parts.join(' '));
      expect(matches.every(({ score }) => score >= 0 && score <= 1)).toBe(true);
    }),
  );
});

test.skipIf(lacks('script', '--version'))('install offers the model, with a bar', async () => {
  const hub = await serveModel(SYNONYMS);
  const { json, atTerminal } = newHooks({ HF_ENDPOINT: hub.endpoint });
  const install = ['install', '--host', 'codex'];
  json(...install, '--yes');
  expect(json('config', 'embedder')).toMatchObject({ value: 'off', isDefault: true });

  const { screen } = await atTerminal(install, [['by meaning', 'y']]);
  expect(screen).toMatch(/Downloading the embedding model {2}\[#+-*\] 6\/7 MB/);
  expect(json('config', 'embedder').value).toBe('local');
  expect((await atTerminal(install)).screen).not.toContain('by meaning');
});
