import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const profilePath = (indexDir: string) => join(indexDir, 'profile.json');

/** The profile's line of the briefing, if it has one there. */
export function profileLines(indexDir: string, projectId = ''): string[] {
  const path = profilePath(indexDir);
  if (!existsSync(path)) return [];
  const lines: Record<string, string> = JSON.parse(readFileSync(path, 'utf8'));
  const line = lines[projectId] ?? lines[''];
  return line ? [line] : [];
}
