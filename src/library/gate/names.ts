import { MAX_NAME_LENGTH, skillName } from '../../skill/name.ts';
import type { Proposal } from '../../skill/proposal.ts';
import { projectName } from '../../store/projects.ts';
import { projectsByName } from '../../store/skill-subsets.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { isTaken } from '../disk.ts';
import { copyFolder } from '../publishing/working-copy.ts';
import type { Workspace } from '../workspace.ts';
import { projectOf } from './effects.ts';
import type { WriteProposal } from './submission.ts';

/** Hands out a name that no skill has, for a skill of the given project. */
type NameGiver = (wish: string, project: string) => Promise<string>;

const NUMBERS_AT_ONCE = 100;

/** A skill keeps its name. */
export async function namesFor(
  workspace: Workspace,
  writes: WriteProposal[],
  targets: ReadonlyMap<Proposal, StoredSkill | undefined>,
): Promise<Map<WriteProposal, string>> {
  const wishes = writes.filter((it) => !targets.get(it)).map(({ name }) => name);
  const giveName = await nameGiver(workspace, wishes);
  const names = new Map<WriteProposal, string>();
  for (const write of writes) {
    names.set(write, targets.get(write)?.name ?? (await giveName(write.name, projectOf(write))));
  }
  return names;
}

/** It asks only about the names that it tries, because a library may have thousands. */
export async function nameGiver(workspace: Workspace, wishes: string[]): Promise<NameGiver> {
  /** The project that has each name, or nothing where no skill has it. */
  const holders = new Map<string, string | undefined>();
  const lastNumbers = new Map<string, number>();

  async function lookUp(names: string[]): Promise<void> {
    const unknown = names.filter((name) => !holders.has(name));
    const found = await projectsByName(workspace.store, unknown);
    for (const name of unknown) holders.set(name, found.get(name));
  }

  async function holderOf(name: string): Promise<string | undefined> {
    await lookUp([name]);
    // A folder that someone else put among the working copies keeps its name too.
    return holders.get(name) ?? (isTaken(copyFolder(workspace, { name })) ? NO_PROJECT : undefined);
  }

  async function scoped(name: string, project: string): Promise<string> {
    const holder = await holderOf(name);
    if (holder === undefined || holder === project) return name;
    return withSuffix(name, skillName((await projectName(workspace.store, project)) ?? 'global'));
  }

  async function numbered(base: string): Promise<string> {
    let name = base;
    while ((await holderOf(name)) !== undefined) {
      const number = (lastNumbers.get(base) ?? 1) + 1;
      lastNumbers.set(base, number);
      name = withSuffix(base, String(number));
      if (!holders.has(name)) await lookUp(numberedFrom(number, base));
    }
    return name;
  }

  await lookUp(wishes.map((wish) => skillName(wish)));
  return async (wish, project) => {
    const name = await numbered(await scoped(skillName(wish), project));
    holders.set(name, project);
    return name;
  };
}

const numberedFrom = (first: number, base: string) =>
  Array.from({ length: NUMBERS_AT_ONCE }, (_, more) => withSuffix(base, String(first + more)));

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
