import type { Episode } from '../../episode/episode.ts';
import type { Retirement } from '../../skill/proposal.ts';
import { isKept } from '../../skill/skill.ts';
import type { StoredSkill } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { share } from '../../text/tally.ts';
import { loadExperience } from '../publishing/experience.ts';

const STILL_IN_VIEW = 0.8;

/**
 * Of the skills that the miner no longer vouches for, retires the routines that rest on nothing
 * else: it still sees their evidence but reads it otherwise, and nobody has used or approved them.
 */
export async function retireUnfounded(
  store: Store,
  unproposed: StoredSkill[],
  episodes: readonly Episode[],
): Promise<Retirement[]> {
  const seen = new Set(episodes.map(({ id }) => id));
  const isInView = ({ evidence }: StoredSkill) =>
    share(evidence?.episodes ?? [], (id) => seen.has(id)) >= STILL_IN_VIEW;
  const routines = unproposed.filter((it) => it.kind === 'routine' && isKept(it) && isInView(it));
  const experienceOf = await loadExperience(
    store,
    routines.map(({ id }) => id),
  );

  return routines.flatMap(({ id, habit, project }) => {
    const { encounters, restoredAt } = experienceOf(id);
    if (!habit || encounters.length > 0 || restoredAt !== undefined) return [];
    const reason = 'your history no longer shows it as a routine of its own';
    return { origin: 'mined', action: 'retire', project, habitKey: habit.key, reason } as const;
  });
}
