import type { Episode } from '../episode/episode.ts';
import { fromIndex } from '../library/publishing/sync.ts';
import { indexFolder, type Workspace } from '../library/workspace.ts';
import { recall } from '../recall/recall.ts';
import { parseSkill } from '../skill/parse.ts';
import { loadSkills } from '../store/skills.ts';
import { NO_PROJECT } from '../store/tables.ts';
import { loadVersion } from '../store/versions.ts';
import { unique } from '../text/tally.ts';
import type { Case, RecalledSkill } from './case.ts';
import { judge, judgeModelOf } from './judge/judge.ts';

const MOST_RECALLED = 3;

/** Judges stored episodes of one project, and finds the skills that came up for each. */
export async function casesOf(workspace: Workspace, episodes: Episode[], project = NO_PROJECT) {
  const judging = { model: judgeModelOf(workspace), store: workspace.store };
  const cases: Case[] = [];
  for (const episode of episodes) {
    const recalled = await recalledFor(workspace, episode, project);
    cases.push({ episode, recalled, judgement: await judge(episode, judging) });
  }
  return cases;
}

/** Those that guided it, and those that would come up today, which an insert would repeat. */
async function recalledFor(workspace: Workspace, episode: Episode, project: string) {
  const situation = { cwd: episode.workplace?.folder, now: workspace.now() };
  const { decision, matches } = await fromIndex(workspace, () =>
    recall(indexFolder(workspace), episode.request, situation),
  );
  const found = decision === 'none' ? [] : matches.map(({ name }) => name);

  const recalled: RecalledSkill[] = [];
  for (const name of unique([...episode.guidedBy, ...found])) {
    const [skill] = await loadSkills(workspace.store, { name, state: 'active' });
    if (!skill || ![project, NO_PROJECT].includes(skill.project)) continue;
    const { files } = await loadVersion(workspace.store, skill);
    const { body } = parseSkill(files);
    recalled.push({ name, description: skill.description, text: body });
  }
  return recalled.slice(0, MOST_RECALLED);
}
