import { isSkillName } from '../../skill/name.ts';
import { type Listing, loadListings } from '../../store/listings.ts';
import { loadSkills, type StoredSkill } from '../../store/skills.ts';
import { isUser, teamOf, type Workspace } from '../workspace.ts';

/** Skills, with the workspace of the owner whose they are. */
export interface Owned {
  keeper: Workspace;
  skills: Listing[];
}

/** The owner's skills, and for a user the team's active ones that no active one of theirs hides. */
export async function visibleSkills(workspace: Workspace): Promise<Owned[]> {
  const own = { keeper: workspace, skills: await loadListings(workspace.store) };
  if (!isUser(workspace)) return [own];
  const taken = new Set(own.skills.filter(isActive).map(({ name }) => name));
  const team = teamOf(workspace);
  const shared = (await loadListings(team.store)).filter(isActive);
  return [own, { keeper: team, skills: shared.filter(({ name }) => !taken.has(name)) }];
}

/** The team's skill that a user means by this name, if they mean one of the team's. */
export async function teamSkill(
  workspace: Workspace,
  name: string,
  isVisible: (skill: StoredSkill) => boolean = () => true,
): Promise<StoredSkill | undefined> {
  if (!isUser(workspace) || !isSkillName(name)) return undefined;
  const [own] = await loadSkills(workspace.store, { name, state: 'active' });
  if (own && isVisible(own)) return undefined;
  const [shared] = await loadSkills(teamOf(workspace).store, { name, state: 'active' });
  return shared && isVisible(shared) ? shared : undefined;
}

const isActive = ({ state }: Listing) => state === 'active';
