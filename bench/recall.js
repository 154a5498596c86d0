// Measures recall on labelled requests. Usage: npm run bench:recall -- FOLDER_OF_SETS
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { open } from '../dist/index.js';
import { bm25, miniSearch } from './recall-baselines.js';
import { setsIn } from './recall-sets.js';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'wonted-bench-')));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

/** Writes each skill as a folder, and gives their ids by folder. */
function writeSkills(skills, tree) {
  const ids = new Map();
  for (const [number, { id, name, text }] of skills.entries()) {
    const folder = join(tree, String(number), name);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'SKILL.md'), text);
    ids.set(folder, id);
  }
  return ids;
}

async function measureWonted({ skills, queries }) {
  const tree = mkdtempSync(join(root, 'skills-'));
  const ids = writeSkills(skills, tree);
  const { HF_HOME = join(homedir(), '.cache', 'huggingface'), HF_ENDPOINT } = process.env;
  const { WONTED_EMBEDDER = 'off', WONTED_MODEL_URL, WONTED_MODEL_KEY } = process.env;
  const env = {
    HOME: root,
    USERPROFILE: root,
    HF_HOME,
    HF_ENDPOINT,
    WONTED_MODEL_URL,
    WONTED_MODEL_KEY,
  };
  const wonted = await open({ home: mkdtempSync(join(root, 'home-')), env });
  await wonted.add([tree]);
  async function ask(request) {
    const { decision, matches } = await wonted.recall(request);
    return { first: ids.get(matches[0]?.source), fired: decision !== 'none' };
  }
  const figures = { words: await measure(queries, ask) };
  if (WONTED_EMBEDDER !== 'off') {
    await wonted.config.set('embedder', WONTED_EMBEDDER);
    figures.meaning = await measure(queries, ask);
  }
  await wonted.close();
  return figures;
}

/** A baseline has no confidence, so it fires whenever it finds anything. */
function measureBaseline(baseline, { skills, queries }) {
  const search = baseline(skills);
  return measure(queries, (request) => {
    const first = search(request);
    return { first, fired: first !== undefined };
  });
}

async function measure(queries, ask) {
  const [hits, falseFires, times] = [[], [], []];
  for (const { query, relevant } of queries) {
    const start = performance.now();
    const { first, fired } = await ask(query);
    times.push(performance.now() - start);
    if (relevant.length > 0) hits.push(relevant.includes(first));
    else falseFires.push(fired);
  }
  const median = times.sort((a, b) => a - b)[Math.floor(times.length / 2)];
  return { 'Hit@1': mean(hits), 'False fires': mean(falseFires), 'Median ms': median };
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function tableOf(results, figure) {
  const rankers = Object.keys(results[0].figures);
  const rows = results
    .map(({ name, figures }) => [name, rankers.map((ranker) => figures[ranker][figure])])
    .filter(([, values]) => !values.some(Number.isNaN));
  rows.push(['mean', rankers.map((_, at) => mean(rows.map(([, values]) => values[at])))]);
  const digits = figure === 'Median ms' ? 2 : 3;
  const cells = rows.map(([name, values]) => [name, ...values.map((it) => it.toFixed(digits))]);
  const lines = [[figure, ...rankers], ['---', ...rankers.map(() => '---')], ...cells];
  return lines.map((line) => `| ${line.join(' | ')} |\n`).join('');
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name a folder of sets: npm run bench:recall -- FOLDER');
const results = [];
for (const set of setsIn(resolve(process.env.INIT_CWD ?? '', folder))) {
  console.error(`${set.name}: ${set.skills.length} skills, ${set.queries.length} requests`);
  const figures = {
    ...(await measureWonted(set)),
    BM25: await measureBaseline(bm25, set),
    MiniSearch: await measureBaseline(miniSearch, set),
  };
  results.push({ name: set.name, figures });
}
for (const figure of ['Hit@1', 'False fires', 'Median ms']) console.log(tableOf(results, figure));
