import { MAX_NAME_LENGTH, skillName } from '../../skill/name.ts';
import type { Proposal } from '../../skill/proposal.ts';
import { loadProjectPlaces } from '../../store/projects.ts';
import { type StoredSkill, skillNames, skillsWith } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { isTaken } from '../install/disk.ts';
import { copyFolder, copyFolderNames } from '../publishing/working-copy.ts';
import type { Workspace } from '../workspace.ts';
import { projectOf } from './effects.ts';
import type { WriteProposal } from './submission.ts';

/** Hands out a name that no skill has, for a skill of the given project. */
type NameGiver = (wish: string, project: string) => string;

/** A skill keeps its name. */
export async function namesFor(
  workspace: Workspace,
  writes: WriteProposal[],
  targets: ReadonlyMap<Proposal, StoredSkill | undefined>,
): Promise<Map<WriteProposal, string>> {
  const wishes = writes.filter((it) => !targets.get(it)).map(({ name }) => name);
  const giveName = await nameGiver(workspace, wishes);
  return new Map(
    writes.map((it) => [it, targets.get(it)?.name ?? giveName(it.name, projectOf(it))]),
  );
}

/** The names in use are read only if one of the wishes cannot be met. */
export async function nameGiver(workspace: Workspace, wishes: string[]): Promise<NameGiver> {
  const wanted = wishes.map((wish) => skillName(wish));
  if (await areFree(workspace, wanted)) return (wish) => skillName(wish);

  const projects = await loadProjectPlaces(workspace.store);
  const holders = await skillNames(workspace.store);
  // A folder that someone else put among the working copies keeps its name too.
  for (const name of copyFolderNames(workspace).map((it) => it.toLowerCase())) {
    if (!holders.has(name)) holders.set(name, { project: NO_PROJECT });
  }
  const lastNumbers = new Map<string, number>();

  function scoped(name: string, project: string): string {
    const holder = holders.get(name);
    if (!holder || holder.project === project) return name;
    const projectName = projects.find(({ id }) => id === project)?.name;
    return withSuffix(name, skillName(projectName ?? 'global'));
  }

  function numbered(base: string): string {
    let name = base;
    while (holders.has(name)) {
      const number = (lastNumbers.get(base) ?? 1) + 1;
      lastNumbers.set(base, number);
      name = withSuffix(base, String(number));
    }
    return name;
  }

  return (wish, project) => {
    const name = numbered(scoped(skillName(wish), project));
    holders.set(name, { project });
    return name;
  };
}

async function areFree(workspace: Workspace, names: string[]): Promise<boolean> {
  if (new Set(names).size < names.length) return false;
  if (names.some((name) => isTaken(copyFolder(workspace, { name })))) return false;
  return (await skillsWith(workspace.store, 'name', names)).length === 0;
}

function withSuffix(name: string, suffix: string): string {
  const end = `-${suffix}`.slice(0, MAX_NAME_LENGTH / 2);
  return skillName(name.slice(0, MAX_NAME_LENGTH - end.length) + end);
}

/** A mined routine knows other routines by the names that they wished for, not those they got. */
export function withFinalNames(
  proposal: WriteProposal,
  names: ReadonlyMap<WriteProposal, string>,
): WriteProposal {
  if (proposal.origin !== 'mined') return proposal;
  const { content, project } = proposal;
  function finalName(wish: string): string {
    for (const [it, name] of names) {
      if (it.origin === 'mined' && it.project === project && it.name === wish) return name;
    }
    return wish;
  }
  const steps = content.procedure.steps.map((step) =>
    step.kind === 'skill' ? { ...step, name: finalName(step.name) } : step,
  );
  const events = content.procedure.triggers.events?.map((event) =>
    event.on === 'skill' ? { ...event, name: finalName(event.name) } : event,
  );
  const triggers = { ...content.procedure.triggers, events };
  const procedure = { ...content.procedure, triggers, steps };
  return { ...proposal, content: { ...content, procedure } };
}
