import { type Health, healthOf, type Trial } from '../../learn/upkeep/health.ts';
import type { Encounter, Experience } from '../publishing/experience.ts';

/** Only what has happened since the user last put the skill into use counts. */
export function healthFrom(experience: Experience, idleDays = 0): Health {
  const { encounters, ignored, restoredAt = -Infinity } = experience;
  const trials: Trial[] = [
    ...encounters.flatMap(trialOf),
    ...ignored.map((at) => ({ at, result: 'ignored' as const })),
  ];
  const recent = trials.filter(({ at }) => at >= restoredAt).sort((a, b) => a.at - b.at);
  return healthOf(recent, idleDays);
}

function trialOf({ at, outcome, isCorrected, hasFailed }: Encounter): Trial | [] {
  if (outcome === 'offered') return [];
  if (hasFailed) return { at, result: 'faulted' };
  if (outcome === 'followed') return { at, result: 'silent' };
  return { at, result: outcome === 'wrong' || isCorrected ? 'faulted' : 'accepted' };
}
