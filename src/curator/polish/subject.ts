import { prepare } from '../../library/gate/submission.ts';
import { hasHeldUpdate } from '../../library/states.ts';
import { skillText } from '../../skill/files.ts';
import { stepKey } from '../../skill/polish.ts';
import type { MinedProposal } from '../../skill/proposal.ts';
import { findBlock } from '../../skill/render.ts';
import { loadEvents } from '../../store/events.ts';
import type { StoredSkill } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { loadVersion } from '../../store/versions.ts';
import { contentId } from '../../text/hash.ts';

/** A mined routine that is due for a polish. */
export interface Subject {
  skill: StoredSkill;
  /** What the miner proposed for the version in use. */
  mined: MinedProposal;
  /** A hash of its steps. Until they change, the model has nothing new to see. */
  basis: string;
}

export async function subjectOf(store: Store, skill: StoredSkill): Promise<Subject | undefined> {
  const mined = isOpenToPolish(skill) ? await minedProposalOf(store, skill) : undefined;
  if (!mined) return undefined;
  const basis = contentId(skill.id, ...mined.content.procedure.steps.map(stepKey));
  const events = (await loadEvents(store, [skill.id])).get(skill.id) ?? [];
  const wasSent = events.some(({ details }) => details.basis === basis);
  return wasSent ? undefined : { skill, mined, basis };
}

/** A skill holds one question at a time, and must not lose the user's answer to an earlier one. */
function isOpenToPolish(skill: StoredSkill): boolean {
  const { state, origin, kind, pinned, held } = skill;
  if (state !== 'active' || origin !== 'mined' || kind !== 'routine' || pinned) return false;
  return !held || Boolean(held.polishes && !held.wasUndone && !hasHeldUpdate(skill));
}

async function minedProposalOf(store: Store, skill: StoredSkill) {
  const { name, kind, project, habit, evidence } = skill;
  const { description, procedure, lines, files } = await loadVersion(store, skill);
  const block = findBlock(skillText(files) ?? '');
  if (!habit || !evidence || evidence.lacks.length > 0 || !procedure || !block) return undefined;

  const evidenceLine = block.inside.trimEnd().split(/\r?\n/).at(-1) ?? '';
  const content = { description, lines, evidenceLine, procedure };
  const proposal: MinedProposal = {
    origin: 'mined',
    action: 'write',
    reason: 'the curator polished its wording',
    ...{ name, kind, project, habit, evidence, content },
  };
  // The user has edited it. After a polish the miner would write over that.
  return prepare(proposal, name).digest === skill.digest ? proposal : undefined;
}
