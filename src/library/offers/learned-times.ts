import { mayKeepTime, type TimePattern, timePatternOf } from '../../learn/time-pattern.ts';
import { requestTimes } from '../../store/episodes.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { loadProcedures } from '../../store/versions.ts';
import { unique } from '../../text/tally.ts';
import { loadExperience } from '../publishing/experience.ts';
import { occasionsOf } from '../publishing/learned.ts';
import { readSettings } from '../settings.ts';
import type { Workspace } from '../workspace.ts';

/** The times that these active routines keep, where the user has not yet been asked about them. */
export async function unaskedTimesOf(
  { store, folder }: Workspace,
  routines: StoredSkill[],
): Promise<Map<StoredSkill, TimePattern>> {
  const timeZone = readSettings(folder)['time-zone'] || undefined;
  const procedures = await loadProcedures(store, unique(routines.map(({ project }) => project)));
  const experienceOf = await loadExperience(
    store,
    routines.map(({ id }) => id),
  );

  const times = new Map<StoredSkill, TimePattern>();
  for (const skill of routines) {
    const procedure = procedures.get(skill.id)?.procedure;
    const { encounters, answers } = experienceOf(skill.id);
    const asked = occasionsOf(skill, procedure, encounters).flatMap(({ at }) => at ?? []);
    if (procedure?.triggers.times || !mayKeepTime(asked, timeZone)) continue;

    const since = new Date(Math.min(...asked)).toISOString();
    const pattern = timePatternOf(asked, await requestTimes(store, skill.project, since), timeZone);
    // "Fridays" is no new question after "Friday afternoons".
    const wasAsked = answers.some(({ details }) => details.time?.weekday === pattern?.weekday);
    if (pattern && !wasAsked) times.set(skill, pattern);
  }
  return times;
}
