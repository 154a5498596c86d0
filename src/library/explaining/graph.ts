import { skillsUsedBy } from '../../skill/procedure/steps.ts';
import { skillsWithProcedures } from '../../store/skill-subsets.ts';
import { type StoredSkill, skillsWith } from '../../store/skills.ts';
import { loadVersions } from '../../store/versions.ts';
import { unique } from '../../text/tally.ts';
import { findSkill } from '../find.ts';
import { adoptEdits } from '../publishing/sync.ts';
import type { Workspace } from '../workspace.ts';
import type { SkillLinks } from './api.ts';

/** Who uses what: among all active skills, or above and below the named one. */
export async function graph(workspace: Workspace, name?: string): Promise<SkillLinks[]> {
  const { store } = workspace;
  const named = name === undefined ? undefined : await findSkill(workspace, name);
  await adoptEdits(workspace, [...(named ? [named] : []), ...(await skillsWithProcedures(store))]);
  const skills = await skillsWithProcedures(store);
  const versions = await loadVersions(store, skills);
  const usesOf = ({ id }: StoredSkill) => skillsUsedBy(versions.get(id)?.procedure);
  const names = unique([name ?? [], ...skills.map((it) => [it.name, ...usesOf(it)])].flat());
  const states = new Map((await skillsWith(store, 'name', names)).map((it) => [it.name, it.state]));

  const all = new Map<string, SkillLinks>();
  function linksOf(name: string): SkillLinks {
    const links = all.get(name) ?? { name, uses: [], usedBy: [], state: states.get(name) };
    all.set(name, links);
    return links;
  }
  for (const skill of skills) {
    const uses = usesOf(skill);
    linksOf(skill.name).uses = uses;
    for (const used of uses) linksOf(used).usedBy.push(skill.name);
  }
  if (name === undefined) {
    return [...all.values()].filter(({ uses, usedBy }) => uses.length + usedBy.length > 0);
  }

  function reached(start: string, way: 'uses' | 'usedBy'): Set<SkillLinks> {
    const found = new Set([linksOf(start)]);
    for (const links of found) for (const next of links[way]) found.add(linksOf(next));
    return found;
  }
  return [...new Set([...reached(name, 'uses'), ...reached(name, 'usedBy')])];
}
