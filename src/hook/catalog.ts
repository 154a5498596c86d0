import { join, sep } from 'node:path';
import type { Host, UserPlaces } from '../hosts/host.ts';
import type { IndexEntry } from '../recall/entry.ts';
import { textAt } from '../text/file.ts';

/** The folder from which a host lists this skill to its model, if it does. */
export function listedFolder(
  { skill, body }: IndexEntry,
  host: Host,
  user: UserPlaces,
  cwd: string,
): string | undefined {
  const places = [host.skillPlaces(user), host.skillPlaces(user, cwd)];
  const roots = places.flatMap(({ skills, plugins = [] }) => [...skills, ...plugins]);
  if (roots.some((root) => skill.path.startsWith(root + sep))) return skill.path;

  // A folder of that name may hold somebody else's skill.
  const [opening = ''] = body.trim().split('\n');
  const isCopy = (folder: string) => textAt(join(folder, 'SKILL.md')).includes(opening);
  return opening ? roots.map((root) => join(root, skill.name)).find(isCopy) : undefined;
}
