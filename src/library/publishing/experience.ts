import { episodesById } from '../../store/episodes.ts';
import { type DatedEvent, loadEvents } from '../../store/events.ts';
import type { Store } from '../../store/store.ts';
import { loadUses, type PlacedUse } from '../../store/uses.ts';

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

export const isVerdict = ({ outcome }: Encounter) => outcome === 'right' || outcome === 'wrong';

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
