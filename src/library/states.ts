import type { StoredSkill } from '../store/skills.ts';

/** It has never been in use. */
export const isWaiting = ({ state }: StoredSkill) => state === 'candidate' || state === 'draft';

/** It is in use, and its last version waits for review. */
export const hasHeldUpdate = ({ state, reasons }: StoredSkill) =>
  state === 'active' && reasons.length > 0;
