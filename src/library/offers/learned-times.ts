import { FEWEST_DAYS, type TimePattern, timePatternOf } from '../../learn/time-pattern.ts';
import { requestTimes } from '../../store/episodes.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { loadVersion } from '../../store/versions.ts';
import { loadExperience, occasionsOf } from '../publishing/experience.ts';
import { readSettings } from '../settings.ts';
import type { Workspace } from '../workspace.ts';

/** The time that an active routine keeps, if the user has not yet been asked about it. */
export async function unaskedTimeOf(
  { store, folder }: Workspace,
  skill: StoredSkill,
): Promise<TimePattern | undefined> {
  const { procedure } = await loadVersion(store, skill);
  const { encounters, answers } = (await loadExperience(store, [skill.id]))(skill.id);
  const asked = occasionsOf(skill, procedure, encounters).flatMap(({ at }) => at ?? []);
  if (procedure?.triggers.times || asked.length < FEWEST_DAYS) return undefined;

  const worked = await requestTimes(
    store,
    skill.project,
    new Date(Math.min(...asked)).toISOString(),
  );
  const pattern = timePatternOf(asked, worked, readSettings(folder)['time-zone'] || undefined);
  // "Fridays" is no new question after "Friday afternoons".
  const wasAsked = answers.some(({ details }) => details.time?.weekday === pattern?.weekday);
  return wasAsked ? undefined : pattern;
}
