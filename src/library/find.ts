import { isSkillName, MAX_NAME_LENGTH } from '../skill/name.ts';
import { loadProjects, type StoredProject } from '../store/projects.ts';
import { loadSkills, type StoredSkill, skillNames } from '../store/skills.ts';
import { badInput, WontedError } from '../text/error.ts';
import { likeness } from '../text/tally.ts';
import { teamSkill } from './layers/visible.ts';
import { teamOf, type Workspace } from './workspace.ts';

const MAX_SUGGESTIONS = 3;
const MIN_LIKENESS = 0.4;

export type IsVisible = (skill: Pick<StoredSkill, 'project'>) => boolean;

/** The owner's own skill of this name. The error for an unknown name suggests near ones. */
export async function findSkill(
  workspace: Workspace,
  name: string,
  isVisible: IsVisible = () => true,
): Promise<StoredSkill> {
  const { store } = workspace;
  const [skill] = isSkillName(name) ? await loadSkills(store, { name }) : [];
  if (skill && isVisible(skill)) return skill;
  if (await teamSkill(workspace, name, isVisible)) {
    const message = `${name} is the team's. You can read it, give feedback on it and take notes.`;
    throw new WontedError('wrong-state', `${message} To change it, add your own of that name.`);
  }

  const visible = [...(await skillNames(store))].filter(([, other]) => isVisible(other));
  const names = visible.map(([other]) => other);
  const near = nearNames(name, names);
  const hint = near.length > 0 ? ` Did you mean ${near.join(' or ')}?` : '';
  throw new WontedError('unknown-skill', `No skill is named ${JSON.stringify(name)}.${hint}`);
}

/** Like `findSkill`, and for a user it may be the team's. The keeper is whose it is. */
export async function findVisible(workspace: Workspace, name: string, isVisible?: IsVisible) {
  const shared = await teamSkill(workspace, name, isVisible);
  if (shared) return { skill: shared, keeper: teamOf(workspace) };
  return { skill: await findSkill(workspace, name, isVisible), keeper: workspace };
}

export async function findProject({ store }: Workspace, id: string): Promise<StoredProject> {
  const project = (await loadProjects(store)).find((it) => it.id === id);
  if (project) return project;
  throw badInput(`No project has the id ${JSON.stringify(id)}.`);
}

function nearNames(wanted: string, names: string[]): string[] {
  const wantedPairs = letterPairs(wanted.slice(0, MAX_NAME_LENGTH).toLowerCase());
  return names
    .map((name) => ({ name, likeness: likeness(wantedPairs, letterPairs(name)) }))
    .filter((near) => near.likeness >= MIN_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, MAX_SUGGESTIONS)
    .map((near) => near.name);
}

function letterPairs(name: string): Set<string> {
  const padded = `-${name}-`;
  return new Set(Array.from({ length: name.length + 1 }, (_, at) => padded.slice(at, at + 2)));
}
