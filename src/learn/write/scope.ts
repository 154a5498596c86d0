import type { ExistingSkill } from '../existing.ts';
import type { Voice } from './voice.ts';

/** Where skills are being written for. */
export interface Scope {
  /** Undefined for episodes that have no project, whose skills apply everywhere. */
  project?: { id: string; name: string };
  /** The text of the project's `AGENTS.md` and `CLAUDE.md`. A skill does not repeat them. */
  instructions: string;
  /** The person's own skills and commands. A skill adds only their differences to one of these. */
  existing: readonly ExistingSkill[];
  voice: Voice;
}

export const reachOf = ({ project }: Pick<Scope, 'project'>) => (project ? 'project' : 'global');
