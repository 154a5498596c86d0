import { idleDaysOf, isInSeason, reasonToSleep } from '../../learn/upkeep/dormancy.ts';
import { skillsUsedBy } from '../../skill/procedure/steps.ts';
import type { Move } from '../../skill/proposal.ts';
import { daysWorked } from '../../store/episodes.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { creationTimes, loadProcedures } from '../../store/versions.ts';
import { localDayOf } from '../../text/local-time.ts';
import { groupBy, unique } from '../../text/tally.ts';
import { type Experience, loadExperience } from '../publishing/experience.ts';
import { scheduleOf } from '../publishing/learned.ts';
import { hasHeldUpdate } from '../states.ts';
import type { Workspace } from '../workspace.ts';
import { healthFrom } from './health.ts';

export interface Checkup {
  skill: StoredSkill;
  idleDays: number;
  /** Set if it should sleep and is active, or the other way round. */
  move?: Move;
}

/** Judges these active and dormant skills. It changes nothing. */
export async function checkUp(workspace: Workspace, skills: StoredSkill[]): Promise<Checkup[]> {
  const { store } = workspace;
  const ids = skills.map(({ id }) => id);
  const experienceOf = await loadExperience(store, ids);
  const created = await creationTimes(
    store,
    skills.filter(({ evidence }) => !evidence).map(({ id }) => id),
  );
  const procedures = await loadProcedures(store, projectsThatSee(skills));
  const inUse = [...procedures.values()].filter(({ state }) => state === 'active');
  const usedByOthers = new Set(inUse.flatMap(({ procedure }) => skillsUsedBy(procedure)));
  const neededDays = new Map(
    skills.map((skill) => [
      skill,
      daysNeeded(skill, experienceOf(skill.id), created.get(skill.id)),
    ]),
  );
  const worked = new Map<string, string[]>();
  for (const [project, own] of groupBy(skills, (skill) => skill.project)) {
    const [first] = own.flatMap((skill) => neededDays.get(skill)?.at(-1) ?? []).sort();
    if (first) worked.set(project, await daysWorked(store, project, first));
  }

  function reasonToStay(skill: StoredSkill, experience: Experience): string | undefined {
    if (skill.pinned) return 'it is pinned';
    if (scheduleOf(procedures.get(skill.id)?.procedure, experience)) return 'it is scheduled';
    if (usedByOthers.has(skill.name)) return 'another skill uses it';
    return hasHeldUpdate(skill) && skill.held?.origin !== 'mined' ? 'it is in review' : undefined;
  }

  return skills.map((skill) => {
    const experience = experienceOf(skill.id);
    const needed = neededDays.get(skill) ?? [];
    const stays = reasonToStay(skill, experience);
    const isDue = skill.kind === 'routine' && isInSeason(needed, workspace.now());
    const idleDays = stays || isDue ? 0 : idleDaysOf(needed, worked.get(skill.project) ?? []);
    const sleeps = stays ? undefined : reasonToSleep(healthFrom(experience, idleDays), idleDays);
    const wakes = stays ?? (isDue ? 'its season has come' : 'it is needed again');
    return { skill, idleDays, move: moveOf(skill, sleeps, wakes) };
  });
}

/** The projects whose skills can use one of these. Nothing stands for all of them. */
function projectsThatSee(skills: StoredSkill[]): string[] | undefined {
  const projects = unique(skills.map(({ project }) => project));
  return projects.includes(NO_PROJECT) ? undefined : [NO_PROJECT, ...projects];
}

/** A rule that is kept leaves no trace, and undated work has no days. Neither can grow idle. */
function daysNeeded(skill: StoredSkill, experience: Experience, created?: string): string[] {
  if (skill.kind === 'pitfall' || skill.kind === 'preference') return [];
  const learned = skill.evidence
    ? skill.evidence.dates
    : created && [localDayOf(Date.parse(created))];
  if (!learned) return [];
  const { encounters, matchedAt, restoredAt } = experience;
  const uses = encounters.filter(({ outcome }) => outcome === 'right' || outcome === 'followed');
  const times = [...uses.map(({ at }) => at), matchedAt ?? [], restoredAt ?? []].flat();
  return [...new Set([...learned, ...times.map(localDayOf)])].sort();
}

function moveOf(skill: StoredSkill, sleeps: string | undefined, wakes: string): Move | undefined {
  const to = sleeps ? 'dormant' : 'active';
  if (skill.state === to) return undefined;
  return { origin: 'upkeep', action: 'move', name: skill.name, to, reason: sleeps ?? wakes };
}
