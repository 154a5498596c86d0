import type { BatchReport, CurateOptions, CurationReport } from '../library/api/curator.ts';
import { modelOf } from '../library/model.ts';
import { adoptEdits, noticeHostEdits, publishPending } from '../library/publishing/sync.ts';
import { readSettings } from '../library/settings.ts';
import { namesOf } from '../library/versions/rename.ts';
import { timestamp, type Workspace } from '../library/workspace.ts';
import type { Model } from '../model/model.ts';
import { curatedEpisodes, keepCalls, markCurated, turnedDownCalls } from '../store/curations.ts';
import { episodesById, recentEpisodes } from '../store/episodes.ts';
import { loadProjects, type StoredProject } from '../store/projects.ts';
import { loadSkills, type StoredSkill } from '../store/skills.ts';
import type { Store } from '../store/store.ts';
import { NO_PROJECT } from '../store/tables.ts';
import { badInput, WontedError } from '../text/error.ts';
import { applyCalls, type CallResult } from './apply.ts';
import { type Batch, batchesOf } from './batches.ts';
import { bestCuration, trialsOf } from './best-of.ts';
import { type CuratorCall, readCalls } from './calls.ts';
import { casesOf } from './cases.ts';
import { polishSkills } from './polish/polish.ts';
import { curationPrompt } from './prompt.ts';
import type { Known } from './topics.ts';

type PlacedBatch = Batch & { project?: StoredProject };

const DEFAULT_CALLS = 5;
const MOST_CURATIONS = 16;
const WINDOW_EPISODES = 1000;

const idsOf = (episodes: Batch['shown']) => episodes.map(({ id }) => id);

/** Curates the worthiest batches. One that fails is named, and the rest go on. */
export async function runCurator(
  workspace: Workspace,
  { dryRun = false, maxCalls = DEFAULT_CALLS, bestOf = 1 }: CurateOptions = {},
): Promise<CurationReport> {
  if (!Number.isInteger(maxCalls) || maxCalls < 1) {
    throw badInput('maxCalls must be a whole number above 0.');
  }
  if (!Number.isInteger(bestOf) || bestOf < 1 || bestOf > MOST_CURATIONS) {
    throw badInput(`Best of takes a whole number from 1 to ${MOST_CURATIONS}.`);
  }
  const model = dryRun ? undefined : curatorModelOf(workspace);
  const waiting = await waitingBatches(workspace);
  const chosen = waiting.slice(0, maxCalls);

  const batches: BatchReport[] = [];
  for (const batch of chosen) {
    const { project, topic, shown } = batch;
    const about = { project: project?.name, topic, episodes: idsOf(shown) };
    try {
      const done = model ? await curate(workspace, model, batch, bestOf) : { calls: [] };
      batches.push({ ...about, ...done });
    } catch (error) {
      if (!(error instanceof WontedError)) throw error;
      batches.push({ ...about, calls: [], error: error.message });
      if (error.code !== 'model-failed') break;
    }
  }
  const spare = batches.some(({ error }) => error) ? 0 : maxCalls - batches.length;
  const polished = await polishSkills(workspace, model, spare);
  return { dryRun, batches, polished, left: waiting.length - batches.length };
}

/** The model that `curator-model` names, or else `model`. */
function curatorModelOf(workspace: Workspace): Model {
  const settings = readSettings(workspace.home, workspace.env);
  return modelOf(workspace, 'curator', settings['curator-model'] || undefined);
}

async function waitingBatches({ store }: Workspace): Promise<PlacedBatch[]> {
  const projects = (await loadProjects(store)).filter(({ excluded }) => !excluded);
  const skills = await loadSkills(store);
  const curated = await curatedEpisodes(store);
  const guides = await guidesAmong(store, skills);
  const batches: PlacedBatch[] = [];
  for (const project of [...projects, undefined]) {
    const id = project?.id ?? NO_PROJECT;
    const episodes = await recentEpisodes(store, id, WINDOW_EPISODES);
    const visible = skills.filter((skill) => skill.project === id || skill.project === NO_PROJECT);
    const found = batchesOf(episodes, { skills: visible, guides }, curated);
    batches.push(...found.map((it) => ({ ...it, project })));
  }
  return batches.sort((a, b) => b.worth - a.worth);
}

async function guidesAmong(store: Store, skills: StoredSkill[]): Promise<Known['guides']> {
  const guides = new Map<string, string>();
  for (const skill of skills.filter(({ kind }) => kind !== 'preference')) {
    for (const name of await namesOf(store, skill)) guides.set(name, skill.name);
  }
  return guides;
}

async function curate(workspace: Workspace, model: Model, batch: PlacedBatch, times: number) {
  const { store, home, env } = workspace;
  const project = batch.project?.id;
  await publishPending(workspace);
  const cases = await casesOf(workspace, batch.shown, project);
  const refused = await turnedDownCalls<CuratorCall>(store, project ?? NO_PROJECT);
  const question = curationPrompt(cases, refused, readSettings(home, env)['curator-tokens']);
  const ask = async () => readCalls(await model.text(question));
  const conditions = { cases, project, refused, trials: trialsOf(batch) };
  const { calls, contest } = await bestCuration(workspace, ask, times, conditions);

  // The model took its time, and the user went on working.
  if ((await episodesById(store, idsOf(batch.shown))).size < batch.shown.length) {
    throw new WontedError('wrong-state', 'Its episodes were forgotten meanwhile.');
  }
  await noticeHostEdits(workspace);
  await adoptEdits(workspace, await loadSkills(store));

  const { heldOut } = batch;
  const results = await applyCalls(workspace, cases, calls, { project, heldOut, refused });
  await remember(workspace, batch, results);
  return { calls: results.map((it) => ({ ...it, call: it.call.call })), contest };
}

/** A reply without one valid call says nothing of the work, which stays for a better model. */
async function remember(workspace: Workspace, batch: PlacedBatch, results: CallResult[]) {
  const { store } = workspace;
  const source = { project: batch.project?.id ?? NO_PROJECT, episodes: idsOf(batch.shown) };
  const kept = results.flatMap(({ call, outcome, reasons, skill, version }) => {
    if (outcome === 'refused') return { ...source, call, reasons };
    return version === undefined ? [] : { ...source, call, skill, version };
  });
  await keepCalls(store, kept, timestamp(workspace));
  if (results.some(({ outcome }) => outcome !== 'invalid')) {
    await markCurated(store, idsOf(batch.related));
  }
}
