import { rmSync } from 'node:fs';
import { profilePath } from '../../hook/profile.ts';
import { type Choice, WORD } from '../../learn/profile/trait.ts';
import { withFolder } from '../../store/own-files.ts';
import { loadTraits } from '../../store/profile.ts';
import { loadProjects } from '../../store/projects.ts';
import { replaceFile } from '../../store/replace-file.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { indexFolder, type Workspace } from '../workspace.ts';
import { type ProfileTrait, traitsIn } from './traits.ts';

/** About 150 tokens. */
const BRIEFING_BYTES = 500;

/** Writes the profile's line of the briefing, for each project and for anywhere else. */
export async function publishProfile(workspace: Workspace): Promise<void> {
  const path = profilePath(indexFolder(workspace));
  const traits = await loadTraits(workspace.store);
  if (traits.length === 0) return rmSync(path, { force: true });
  const included = (await loadProjects(workspace.store)).filter(({ excluded }) => !excluded);
  const scopes = [NO_PROJECT, ...included.map(({ id }) => id)];
  const lines = scopes.map((scope) => [scope, lineOf(traitsIn(traits, scope))]);
  replaceFile(withFolder(path), JSON.stringify(Object.fromEntries(lines)));
}

/** What was stated comes first, and what does not fit is left out. */
function lineOf(traits: ProfileTrait[]): string {
  const isStated = ({ origin }: ProfileTrait) => Number(origin === 'stated');
  const parts: string[] = [];
  for (const part of traits.toSorted((a, b) => isStated(b) - isStated(a)).map(worded)) {
    if (Buffer.byteLength([...parts, part].join('; ')) <= BRIEFING_BYTES) parts.push(part);
  }
  return parts.length > 0
    ? `Their profile, and how they like text written: ${parts.join('; ')}`
    : '';
}

function worded({ key, value }: Choice): string {
  return key.startsWith(WORD) ? `"${value}", not "${key.slice(WORD.length)}"` : `${key}: ${value}`;
}
