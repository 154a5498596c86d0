import type { IndexEntry } from '../../recall/entry.ts';
import type { Procedure } from '../../skill/procedure.ts';
import type { Occasion } from '../../skill/proposal.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { DAY_MS } from '../../text/local-time.ts';
import { healthFrom } from '../upkeep/health.ts';
import { type Encounter, type Experience, isVerdict } from './experience.ts';
import { triggerText } from './trigger-text.ts';

const MOST_OCCASIONS = 60;
const MOST_VERDICTS = 30;
/** Replay's figure counts as this many verdicts. */
const REPLAY_WORTH = 10;
/** Where there is none: a routine has yet to earn `use`, and a skill that a person wrote has it. */
const PRESUMED = { routine: 0.7, other: 0.9 };

/** What recall knows of a skill from its evidence and its use. */
export function learnedOf(
  skill: StoredSkill,
  procedure: Procedure | undefined,
  experience: Experience,
) {
  const { encounters } = experience;
  const schedule = scheduleOf(procedure, experience);
  // To turn down an offer says that the time was wrong, and not the skill.
  const judged = encounters.filter((it) => !schedule || it.request || it.outcome !== 'wrong');
  const { weight, score } = healthFrom({ ...experience, encounters: judged }, skill.idleDays);
  return {
    ...triggerText(skill.evidence, encounters.filter(isVerdict), procedure?.polish?.phrasings),
    trigger: recordOf(skill, judged),
    occasions: occasionsOf(skill, procedure, encounters),
    schedule,
    weight,
    health: score,
  } satisfies Partial<IndexEntry>;
}

function recordOf({ kind, evidence }: StoredSkill, encounters: Encounter[]): number | undefined {
  const replayed = evidence?.replay?.trigger;
  const verdicts = encounters.filter(isVerdict).slice(-MOST_VERDICTS);
  if (verdicts.length === 0) return replayed;
  const before = replayed ?? PRESUMED[kind === 'routine' ? 'routine' : 'other'];
  const right = verdicts.filter(({ outcome }) => outcome === 'right').length;
  return (REPLAY_WORTH * before + right) / (REPLAY_WORTH + verdicts.length);
}

/** The miner leaves out the work that a skill guided, so its uses carry the tale on. */
export function occasionsOf(
  { kind, evidence }: StoredSkill,
  procedure: Procedure | undefined,
  encounters: Encounter[],
): Occasion[] {
  if (kind === 'pitfall' || kind === 'preference') return [];
  const isUnasked = procedure?.triggers.events?.some(({ on }) => on === 'edit');
  const wasAskedFor = ({ outcome }: Encounter) =>
    outcome === 'right' || (outcome === 'followed' && kind === 'routine');
  const used = isUnasked ? encounters.filter(({ request }) => request) : encounters;
  const all = [
    ...(evidence?.occasions ?? []),
    ...used.filter(wasAskedFor).map(({ at }) => ({ at })),
  ];
  return all.sort((a, b) => (a.at ?? 0) - (b.at ?? 0)).slice(-MOST_OCCASIONS);
}

/** Declared times, even an empty list of them, take the place of a learned one. */
export function scheduleOf(procedure: Procedure | undefined, { encounters, answers }: Experience) {
  const learned = answers.findLast(({ type }) => type === 'approve')?.details.time;
  const times =
    procedure?.triggers.times ?? (learned ? [{ ...learned.trigger, says: learned.says }] : []);
  if (times.length === 0) return undefined;
  const lastTaken = encounters.findLastIndex(
    (it) => it.outcome === 'right' || it.outcome === 'followed',
  );
  // An offer and the word against it are one refusal.
  const days = encounters.slice(lastTaken + 1).map(({ at }) => Math.floor(at / DAY_MS));
  return { times, refusals: new Set(days).size };
}
