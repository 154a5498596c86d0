import type { Episode } from '../episode/episode.ts';
import type { Contest } from '../library/api/curator.ts';
import { publishPending } from '../library/publishing/sync.ts';
import { timestamp, type Workspace } from '../library/workspace.ts';
import { loadSkills, saveSkills } from '../store/skills.ts';
import { NO_PROJECT } from '../store/tables.ts';
import { addVersions, loadVersions } from '../store/versions.ts';
import { meanOf } from '../text/tally.ts';
import { type ApplyOptions, applyCalls, type CallResult } from './apply.ts';
import type { Batch } from './batches.ts';
import type { ReadCall } from './calls.ts';
import type { Case } from './case.ts';
import { activeSkills, retrieve, withEmptyLibrary } from './rollout/libraries.ts';
import { agreementOf, LEAST_AGREEMENT, planAmong, toolsOf } from './rollout/tool-sequence.ts';

interface Conditions extends Pick<ApplyOptions, 'project' | 'refused'> {
  cases: Case[];
  trials: Episode[];
}

/** How the executor did on the held-out episodes, after one curation. */
interface Result {
  score: number;
  successes: boolean[];
  advises: boolean;
}

const MOST_TRIALS = 40;

/** The batch's episodes that can score a curation: they went well, in sessions that it did not see. */
export function trialsOf({ shown, related, heldOut }: Batch): Episode[] {
  const seen = new Set(shown.map(({ session }) => session));
  const sound = new Set(heldOut);
  return related
    .filter((it) => sound.has(it) && !seen.has(it.session) && toolsOf(it).length > 0)
    .slice(-MOST_TRIALS);
}

/** Where nothing could tell curations apart, only one is paid for. */
export async function bestCuration(
  workspace: Workspace,
  ask: () => Promise<ReadCall[]>,
  times: number,
  conditions: Conditions,
): Promise<{ calls: ReadCall[]; contest?: Contest }> {
  const first = await ask();
  if (times === 1 || conditions.trials.length === 0) return { calls: first };
  const curations = [first];
  while (curations.length < times) curations.push(await ask());
  // To keep none would pass for a decision, and the work would not be shown again.
  if (curations.flat().every(({ call }) => call === 'invalid')) return { calls: first };

  const contest = await contestOf(workspace, curations, conditions);
  const winner = contest.kept === undefined ? undefined : curations[contest.kept];
  return { calls: winner ?? [{ call: 'no_change' }], contest };
}

/**
 * A curation must spoil no episode that went right, and beat changing nothing. The executor reads
 * no advice, so one that adds some need only do as well: the user reviews advice in any case.
 */
async function contestOf(
  workspace: Workspace,
  curations: ReadCall[][],
  conditions: Conditions,
): Promise<Contest> {
  const before = await tryOut(workspace, [], conditions);
  const entrants: Contest['curations'] = [];
  for (const calls of curations) {
    const { score, successes, advises } = await tryOut(workspace, calls, conditions);
    const doesHarm = before.successes.some((success, at) => success && !successes[at]);
    entrants.push({ score, doesHarm, advises });
  }
  const fit = entrants.filter(
    ({ score, doesHarm, advises }) =>
      !doesHarm && (score > before.score || (score === before.score && advises)),
  );
  const [best] = fit.sort((a, b) => b.score - a.score || Number(b.advises) - Number(a.advises));
  const kept = best && entrants.indexOf(best);
  return { episodes: conditions.trials.length, unchanged: before.score, curations: entrants, kept };
}

function tryOut(user: Workspace, calls: ReadCall[], conditions: Conditions): Promise<Result> {
  const { cases, trials, refused } = conditions;
  return withEmptyLibrary(user, async (library) => {
    await copySkills(user, library, conditions);
    const results = await applyCalls(library, cases, calls, { refused, skipReview: true });
    const skills = await activeSkills(library);
    const agreements: number[] = [];
    for (const episode of trials) {
      const plan = planAmong(await retrieve(library, skills, episode.request));
      agreements.push(agreementOf(plan, toolsOf(episode)));
    }
    return {
      score: meanOf(agreements),
      successes: agreements.map((agreement) => agreement >= LEAST_AGREEMENT),
      advises: results.some(addsAdvice),
    };
  });
}

function addsAdvice({ call, outcome }: CallResult): boolean {
  if (call.call !== 'skill_insert' && call.call !== 'skill_update') return false;
  return outcome === 'applied' && Boolean(call.lessons?.length || call.not_for);
}

/** Those that the project sees. Of the added ones, which may be thousands, only the recalled. */
async function copySkills(from: Workspace, to: Workspace, { project, cases }: Conditions) {
  const recalled = new Set(cases.flatMap((it) => it.recalled.map(({ name }) => name)));
  const skills = (await loadSkills(from.store))
    .filter((skill) => skill.project === project || skill.project === NO_PROJECT)
    .filter(({ origin, name }) => origin !== 'added' || recalled.has(name));
  const latest = skills.map(({ id, lastVersion }) => ({ id, version: lastVersion }));
  for (const keys of [skills, latest]) {
    const versions = await loadVersions(from.store, keys);
    await addVersions(to.store, [...versions.values()], timestamp(to));
  }
  // The copy holds one project, so its skills need no folder to be recalled in.
  const placed = { project: NO_PROJECT, published: false };
  await saveSkills(
    to.store,
    skills.map((skill) => ({ ...skill, ...placed })),
  );
  await publishPending(to);
}
