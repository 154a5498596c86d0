import type { IndexEntry } from '../../recall/entry.ts';
import type { Procedure } from '../../skill/procedure.ts';
import type { Occasion } from '../../skill/proposal.ts';
import { episodesById } from '../../store/episodes.ts';
import { type DatedEvent, loadEvents } from '../../store/events.ts';
import type { StoredSkill } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { loadUses, type PlacedUse } from '../../store/uses.ts';
import { DAY_MS } from '../../text/local-time.ts';
import { healthFrom } from '../upkeep/health.ts';
import { triggerText } from './trigger-text.ts';

/** All that the user has said of a skill, and what the hooks saw of it of late, oldest first. */
export interface Experience {
  encounters: Encounter[];
  /** Their answers on learned times. */
  answers: DatedEvent[];
  /** When a hook told the agent to use it, and the agent did not. */
  ignored: number[];
  /** When the user last approved or restored it. */
  restoredAt?: number;
  /** When a request last asked for it as it slept. */
  matchedAt?: number;
}

export interface Encounter {
  at: number;
  /** `offered` was offered at its time, and not taken up. `followed` has no verdict. */
  outcome: 'right' | 'wrong' | 'followed' | 'offered';
  /** The request that it was used or offered for. */
  request?: string;
  /** The hooks inferred it, and the user did not say it of the skill. */
  isInferred?: boolean;
  /** It was the right skill, and its work had to be put right. */
  isCorrected?: boolean;
  /** It was used, and its work failed. */
  hasFailed?: boolean;
}

/** Every figure rests on the latest uses, so a long past need not be read. */
const MOST_USES = 1000;
const MOST_OCCASIONS = 60;
const MOST_VERDICTS = 30;
/** Replay's figure counts as this many verdicts. */
const REPLAY_WORTH = 10;
/** Where there is none: a routine has yet to earn `use`, and a skill that a person wrote has it. */
const PRESUMED = { routine: 0.7, other: 0.9 };
const FEEDBACK: Record<string, Encounter['outcome']> = {
  accept: 'right',
  // The skill was the one to use, though its work was not right.
  correct: 'right',
  reject: 'wrong',
};

export async function loadExperience(
  store: Store,
  ids: string[],
): Promise<(id: string) => Experience> {
  const [events, uses] = [await loadEvents(store, ids), await loadUses(store, ids, MOST_USES)];
  const judged = [...uses.values()].flat().filter((it) => wasForRequest(it) && verdictOf(it));
  const episodes = await episodesById(
    store,
    judged.map(({ episode }) => episode),
  );

  return (id) => {
    const said = events.get(id) ?? [];
    const told = said.flatMap(({ type, at, details: { request } }): Encounter | [] => {
      const outcome = FEEDBACK[type];
      const isCorrected = type === 'correct';
      return outcome ? { at: Date.parse(at), outcome, request, isCorrected } : [];
    });
    const seen = (uses.get(id) ?? []).flatMap((placed): Encounter | [] => {
      const outcome = verdictOf(placed) ?? traceOf(placed);
      const request = wasForRequest(placed) ? episodes.get(placed.episode)?.request : undefined;
      const how = {
        isInferred: true,
        isCorrected: placed.use.outcome === 'corrected',
        hasFailed: placed.use.outcome === 'failed',
      };
      return outcome ? { at: Date.parse(placed.at), outcome, request, ...how } : [];
    });
    return {
      encounters: [...seen, ...told].sort((a, b) => a.at - b.at),
      answers: said.filter(({ details }) => details.time),
      ignored: (uses.get(id) ?? []).filter(wasIgnored).map(({ at }) => Date.parse(at)),
      restoredAt: lastTimeOf(said, ['approve', 'restore']),
      matchedAt: lastTimeOf(said, ['match']),
    };
  };
}

/** The reader's comes last, so that their word on a request outweighs the team's. */
export function joinedExperience(owners: Experience, readers?: Experience): Experience {
  return { ...owners, encounters: [...owners.encounters, ...(readers?.encounters ?? [])] };
}

const wasForRequest = ({ use }: PlacedUse) =>
  ['use', 'named', 'suggest'].includes(use.offered?.occasion ?? '');

const wasIgnored = ({ use }: PlacedUse) =>
  ['use', 'named'].includes(use.offered?.occasion ?? '') && !use.loaded && !use.followed;

function lastTimeOf(events: DatedEvent[], types: DatedEvent['type'][]): number | undefined {
  const times = events.filter(({ type, details }) => types.includes(type) && !details.time);
  return times
    .map(({ at }) => Date.parse(at))
    .sort((a, b) => a - b)
    .at(-1);
}

function verdictOf({ use: { outcome } }: PlacedUse): Encounter['outcome'] | undefined {
  if (outcome === 'rejected') return 'wrong';
  return outcome === 'accepted' || outcome === 'corrected' ? 'right' : undefined;
}

function traceOf({ use }: PlacedUse): Encounter['outcome'] | undefined {
  if (use.followed || use.loaded) return 'followed';
  return use.offered?.occasion === 'time' ? 'offered' : undefined;
}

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

export const isVerdict = ({ outcome }: Encounter) => outcome === 'right' || outcome === 'wrong';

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
