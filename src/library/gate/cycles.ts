import { skillsUsedBy } from '../../skill/procedure/steps.ts';
import type { Procedure } from '../../skill/procedure.ts';
import { loadSkills } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { loadVersion } from '../../store/versions.ts';
import type { Submission } from './submission.ts';

const procedureOf = ({ proposal }: Submission): Procedure | undefined =>
  proposal.origin === 'mined' ? proposal.content.procedure : proposal.procedure;

/** The names that lead from a skill back to itself, if the library held all that is submitted. */
export async function cycleOf(
  store: Store,
  start: string,
  submitted: ReadonlyMap<string, Submission>,
): Promise<string[] | undefined> {
  const paths = new Map([[start, [start]]]);
  for (const [name, path] of paths) {
    const submission = submitted.get(name);
    const procedure = submission ? procedureOf(submission) : await storedProcedure(store, name);
    for (const used of skillsUsedBy(procedure)) {
      if (used === start) return [...path, used];
      if (!paths.has(used)) paths.set(used, [...path, used]);
    }
  }
  return undefined;
}

async function storedProcedure(store: Store, name: string): Promise<Procedure | undefined> {
  const [skill] = await loadSkills(store, { name });
  return skill && (await loadVersion(store, skill)).procedure;
}
