import { basename, join } from 'node:path';
import type { UserPlaces } from '../../hosts/host.ts';
import type { Problem } from '../../hosts/problem.ts';
import { loadProjects } from '../../store/projects.ts';
import { activeNames, skillsFrom, skillsWithAPast } from '../../store/skill-subsets.ts';
import { type StoredSkill, skillsWith } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { textAt } from '../../text/file.ts';
import { realPathSoFar } from '../disk.ts';
import { readManifest } from '../install/manifest.ts';
import { skillsFolder, transact, type Workspace } from '../workspace.ts';
import { findSources, type Source } from './sources.ts';

/** Indexes the skills and commands that the user has in their hosts. It never writes there. */
export async function refreshExisting(workspace: Workspace, user: UserPlaces): Promise<Problem[]> {
  const { store } = workspace;
  const projects = (await loadProjects(store)).filter(({ excluded }) => !excluded);
  const library = realPathSoFar(skillsFolder(workspace));
  const ours = [
    ...Object.keys(readManifest(workspace).copies),
    ...(await activeNames(store)).map(({ name }) => join(library, name)),
  ];
  const { sources, problems } = findSources(user, projects, ours);

  const paths = [...sources.keys()];
  const found = await skillsFrom(
    store,
    paths.map((source) => ({ source })),
  );
  const namesakes = await skillsWith(
    store,
    'name',
    paths.map((path) => basename(path)),
  );
  const known = new Map(found.map((skill) => [skill.source, skill]));
  const named = new Map(namesakes.map((skill) => [skill.name, skill]));
  const changed: Source[] = [];
  for (const source of sources.values()) {
    const skill = known.get(source.path);
    if (!skill && (await isExported(workspace, source, named.get(basename(source.path))))) continue;
    if (needsReading(source, skill)) changed.push(source);
  }
  const gone = (await skillsWithAPast(store)).filter(
    ({ source = '', sourceStamp, state, origin }) =>
      sourceStamp && origin === 'added' && state === 'active' && !sources.has(source),
  );
  if (changed.length + gone.length === 0) return problems;

  const { takeIn } = await import('./take-in.ts');
  return [...problems, ...(await transact(workspace, (inside) => takeIn(inside, changed, gone)))];
}

/** A copy that `export` made would be a twin of its original, until someone edits it. */
async function isExported(workspace: Workspace, source: Source, namesake?: StoredSkill) {
  if (!namesake || namesake.sourceStamp || namesake.state === 'archived') return false;
  if (![NO_PROJECT, source.project].includes(namesake.project)) return false;
  const { isExportOf } = await import('../sharing/export.ts');
  return isExportOf(workspace, namesake, textAt(source.file));
}

/** A skill that the user has added by hand, or dismissed, is left as they made it. */
function needsReading({ stamp }: Source, skill?: StoredSkill): boolean {
  if (!skill) return true;
  if (!skill.sourceStamp || skill.dismissed) return false;
  return skill.sourceStamp !== stamp || skill.state === 'archived';
}
