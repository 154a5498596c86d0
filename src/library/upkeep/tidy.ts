import type { Move } from '../../skill/proposal.ts';
import { isKept } from '../../skill/skill.ts';
import { activeNames } from '../../store/skill-subsets.ts';
import { loadSkills } from '../../store/skills.ts';
import { adoptEdits, noticeHostEdits, publishPending } from '../publishing/sync.ts';
import { hasHeldUpdate } from '../states.ts';
import { loadView } from '../views.ts';
import { transact, type Workspace } from '../workspace.ts';
import type { Advice, TidyOptions, TidyReport } from './api.ts';
import { type Checkup, checkUp } from './checkup.ts';
import { findMerges, proposeMerges } from './merges.ts';
import { isTended, tend, tendedSkills } from './tend.ts';

export async function tidy(
  workspace: Workspace,
  { apply = false }: TidyOptions = {},
): Promise<TidyReport> {
  await noticeHostEdits(workspace);
  await adoptEdits(workspace, await activeNames(workspace.store));
  const view = await loadView(workspace);
  const skills = (await loadSkills(workspace.store)).filter(
    (skill) => isKept(skill) && !view.isExcluded(skill),
  );

  const checkups = await checkUp(workspace, skills);
  const tended = checkups.filter(({ skill }) => isTended(skill));
  const usersOwn = checkups.filter(({ skill }) => !isTended(skill));
  const movesTo = (state: Move['to'], among: Checkup[]): Advice[] =>
    among.flatMap(({ skill, move }) =>
      move?.to === state ? { skill: view.skill(skill), reason: move.reason } : [],
    );
  const staying = checkups
    .filter(({ skill, move }) => skill.state === 'active' && !(move && isTended(skill)))
    .map(({ skill }) => skill);

  const found = await findMerges(workspace, view, staying);
  const merges = apply ? await proposeMerges(workspace, found) : found;
  if (apply) await transact(workspace, async (inside) => tend(inside, await tendedSkills(inside)));
  await publishPending(workspace);
  return {
    applied: apply,
    sleep: movesTo('dormant', tended),
    wake: movesTo('active', tended),
    suggestions: movesTo('dormant', usersOwn),
    merges: merges.map(({ keeper, other, overlap, obstacles }) => ({
      skill: view.skill(keeper),
      absorbs: view.skill(other),
      overlap,
      obstacles,
    })),
    updates: staying
      .filter(hasHeldUpdate)
      .map((skill) => ({ skill: view.skill(skill), reason: skill.reasons.join('; ') })),
  };
}
