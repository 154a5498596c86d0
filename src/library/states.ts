import type { StoredSkill } from '../store/skills.ts';
import type { VersionKey } from '../store/versions.ts';

/** It has never been in use. */
export const isWaiting = ({ state }: StoredSkill) => state === 'candidate' || state === 'draft';

/** It is in use, and its last version waits for review. */
export const hasHeldUpdate = ({ state, reasons }: StoredSkill) =>
  state === 'active' && reasons.length > 0;

/** The update that waits for review, or else the current version. */
export function latestOf(skill: StoredSkill): VersionKey {
  return { id: skill.id, version: hasHeldUpdate(skill) ? skill.lastVersion : skill.version };
}

/** Its working copy holds an edit by the user that failed its tests. */
export const hasHeldEdit = (skill: StoredSkill) =>
  hasHeldUpdate(skill) && skill.copy?.version === skill.lastVersion;
