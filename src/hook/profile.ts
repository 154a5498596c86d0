import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isObject, parseOrUndefined, stringOf } from '../hosts/json.ts';
import { BadIndexError } from '../recall/indexing/layer-file.ts';

export const profilePath = (indexDir: string) => join(indexDir, 'profile.json');

/** The profile's line of the briefing, if it has one there. */
export function profileLines(indexDir: string, projectId = ''): string[] {
  const path = profilePath(indexDir);
  if (!existsSync(path)) return [];
  const lines = parseOrUndefined(readFileSync(path, 'utf8'));
  if (!isObject(lines)) throw new BadIndexError(indexDir, `${path} cannot be read`);
  const line = stringOf(lines[projectId] ?? lines['']);
  return line ? [line] : [];
}
