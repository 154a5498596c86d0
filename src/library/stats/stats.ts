import type { Episode } from '../../episode/episode.ts';
import { countEpisodes, recentEpisodes, sessionEpisodes } from '../../store/episodes.ts';
import { loadEvents } from '../../store/events.ts';
import { loadLineage } from '../../store/lineage.ts';
import { loadSkills, type StoredSkill } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { loadTrials, type Trial } from '../../store/trials.ts';
import { loadUses } from '../../store/uses.ts';
import { loadProcedures } from '../../store/versions.ts';
import { groupBy, unique } from '../../text/tally.ts';
import { findSkill } from '../find.ts';
import { closeLoop } from '../loop/loop.ts';
import { episodeOf } from '../loop/settle.ts';
import { usageIn } from '../loop/usage.ts';
import { publishPending } from '../publishing/sync.ts';
import { loadView } from '../views.ts';
import type { Workspace } from '../workspace.ts';
import type { Comparison, SkillStats } from './api.ts';
import { compare } from './compare.ts';
import { doesItsWork, episodesByRecall, hasSteps } from './like.ts';

const WINDOW_EPISODES = 3000;

export async function stats(workspace: Workspace, name?: string): Promise<SkillStats[]> {
  const { store } = workspace;
  await closeLoop(workspace);
  await publishPending(workspace);
  const skills =
    name === undefined
      ? await loadSkills(store, { state: 'active' })
      : [await findSkill(workspace, name)];
  return statsOf(workspace, skills);
}

export async function statsOf(workspace: Workspace, skills: StoredSkill[]): Promise<SkillStats[]> {
  const { store } = workspace;
  const like = await likeEpisodes(workspace, skills);
  const trials = groupBy(await loadTrials(store), ({ skill }) => skill);
  const uses = await loadUses(
    store,
    skills.map(({ id }) => id),
  );
  const view = await loadView(workspace);

  const all: SkillStats[] = [];
  for (const skill of skills) {
    all.push({
      skill: view.skill(skill),
      usage: usageIn(uses.get(skill.id)),
      overTime: await overTime(store, skill, like.get(skill.id) ?? []),
      experiment: await experimentOf(store, trials.get(skill.id)),
    });
  }
  return all;
}

/** By the skill's id. A preference has none, because it bears on all work alike. */
async function likeEpisodes(workspace: Workspace, skills: StoredSkill[]) {
  const { store } = workspace;
  const procedures = await loadProcedures(store, unique(skills.map(({ project }) => project)));
  const like = new Map<string, Episode[]>();
  for (const project of (await countEpisodes(store)).keys()) {
    const here = skills.filter(
      (it) => it.kind !== 'preference' && [project, NO_PROJECT].includes(it.project),
    );
    if (here.length === 0) continue;
    const recent = await recentEpisodes(store, project, WINDOW_EPISODES);
    const episodes = recent.filter(({ at, start }) => at && start !== 'delegation');
    const needsRecall = here.some(({ id }) => !hasSteps(procedures.get(id)?.procedure));
    const recalled = needsRecall ? episodesByRecall(workspace, episodes) : undefined;

    for (const { id } of here) {
      const procedure = procedures.get(id)?.procedure;
      const found = hasSteps(procedure)
        ? episodes.filter((episode) => doesItsWork(procedure, episode))
        : (recalled?.get(id) ?? []);
      like.set(id, [...(like.get(id) ?? []), ...found]);
    }
  }
  return like;
}

async function overTime(store: Store, skill: StoredSkill, like: Episode[]): Promise<Comparison> {
  const since = like.length > 0 ? await firstInUse(store, skill) : undefined;
  const isLater = ({ at = '' }: Episode) => since !== undefined && at >= since;
  return compare(
    like.filter((episode) => !isLater(episode)),
    like.filter(isLater),
  );
}

async function firstInUse(store: Store, { id }: StoredSkill): Promise<string | undefined> {
  const admitted = (await loadLineage(store, id)).filter(({ heldFor }) => heldFor.length === 0);
  const events = (await loadEvents(store, [id])).get(id) ?? [];
  const approved = events.filter(({ type }) => type === 'approve');
  return [...admitted, ...approved].map(({ at }) => at).sort()[0];
}

/** Of each session, the episode in which the skill was first called for. */
async function experimentOf(store: Store, trials?: Trial[]): Promise<Comparison | undefined> {
  if (!trials) return undefined;
  const withheld: Episode[] = [];
  const given: Episode[] = [];
  for (const { session, at, isWithheld } of trials) {
    const episodes = await sessionEpisodes(store, session);
    const episode = episodeOf({ occasion: 'use', offered_at: at }, episodes);
    if (episode) (isWithheld ? withheld : given).push(episode);
  }
  return compare(withheld, given);
}
