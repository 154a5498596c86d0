import { diffOf } from '../../skill/diff.ts';
import { parseSkill } from '../../skill/parse.ts';
import { readProcedure } from '../../skill/procedure-file.ts';
import type { AddedProposal } from '../../skill/proposal.ts';
import type { SkillFile } from '../../skill/skill.ts';
import type { TemplateKey } from '../../store/templates.ts';
import { renamed } from '../gate/submission.ts';
import { wholeVersion } from '../sharing/from-store.ts';
import { causeToReview } from '../sharing/remote.ts';
import { hasHeldUpdate, isWaiting } from '../states.ts';
import { testerOf } from '../testing/tester.ts';
import type { Workspace } from '../workspace.ts';
import { differingPaths, mergeSkill } from './merge/files.ts';
import type { Template } from './templates.ts';
import { baseOf, mergedKey, type Tie } from './ties.ts';

/** What one template means for the library. */
export interface Update {
  template: Template;
  tie?: Tie;
  proposal?: AddedProposal;
  /** The user has to see it for the first time. */
  isArrival?: boolean;
  /** The user has settled its conflicts, so that it takes the place of the update that waits. */
  isSettled?: boolean;
  /** What the user shared, and the team now has. */
  merged?: TemplateKey;
  /** The team's change of a skill that lies in a host. */
  diff?: string;
}

export async function updateFor(
  workspace: Workspace,
  template: Template,
  tie: Tie | undefined,
  keepMine: string[],
): Promise<Update> {
  if (!tie) {
    const proposal = await proposalOf(workspace, template, template.files, []);
    return { template, proposal, isArrival: true };
  }
  const { skill } = tie;
  const merged = mergedKey(tie, template);
  const isSettled = keepMine.includes(skill.name);
  if (merged || !isDue(tie, template, isSettled)) return { template, tie, merged };

  const { files: mine } = await wholeVersion(workspace, skill);
  const sides = { mine, base: await baseOf(workspace.store, tie), theirs: template.files };
  const { files, conflicts } = mergeSkill(sides, isSettled ? 'mine' : 'theirs');
  if (skill.sourceStamp) {
    const differs = differingPaths(mine, files).length > 0;
    return { template, tie, diff: differs ? diffOf(mine, files) : undefined };
  }
  const isArrival = isWaiting(skill) && conflicts.length === 0;
  // A new name alone is no new code.
  const seen = isWaiting(skill) ? [] : renamed(mine, skill.name);
  const proposal = await proposalOf(workspace, template, files, seen, skill.name);
  if (conflicts.length > 0 && !isSettled) proposal.needsApproval = conflictIn(conflicts);
  return { template, tie, proposal, isArrival, isSettled };
}

/** What the user has put away, or has been asked about, is left alone. */
function isDue({ skill, follows }: Tie, { digest }: Template, isSettled: boolean): boolean {
  if (skill.dismissed || skill.mergedInto) return false;
  if (skill.state === 'archived') return follows;
  if (digest === skill.held?.digest) return isSettled;
  // A question lapses when the team takes its change back.
  return digest !== skill.digest || isWaiting(skill) || hasHeldUpdate(skill);
}

const conflictIn = (places: string[]) =>
  `you and the team both changed ${places.join(', ')}, and this version has the team's way there`;

async function proposalOf(
  workspace: Workspace,
  template: Template,
  files: SkillFile[],
  seen: SkillFile[],
  name = template.name,
): Promise<AddedProposal> {
  return {
    origin: 'added',
    action: 'write',
    reason: seen.length > 0 ? 'the team changed it' : 'it came from the team',
    name,
    description: parseSkill(files, name).description,
    source: template.source,
    template: template.digest,
    files,
    procedure: readProcedure(files).procedure,
    tests: await testerOf(workspace).test(files),
    needsApproval: causeToReview(renamed(files, name), seen.length > 0 ? seen : undefined),
  };
}
