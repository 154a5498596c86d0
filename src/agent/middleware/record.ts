import { assemble } from '../../episode/assembler.ts';
import type { Entry } from '../../episode/entry.ts';
import type { Episode } from '../../episode/episode.ts';
import { timestamp, transact, type Workspace } from '../../library/workspace.ts';
import { episodesById, saveEpisodes, sessionEpisodes } from '../../store/episodes.ts';
import { offersIn, type StoredOffer } from '../../store/offers.ts';
import { loadSkills } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { WontedError } from '../../text/error.ts';
import { unique } from '../../text/tally.ts';
import { byTurn } from './offers.ts';
import type { Turn } from './turns.ts';

/**
 * Stores the last turn as it stands, in place of what was stored at its last step. A middleware
 * cannot wait for the end of a turn: the application may stop after any step.
 */
export function recordTurn(workspace: Workspace, session: string, turns: Turn[]): Promise<void> {
  return transact(workspace, async (inside) => {
    const [before, latest] = [turns.at(-2), turns.at(-1)];
    if (!latest) return;
    const offers = await offersIn(inside.store, session);
    const episodes = episodesOf(session, before ? [before, latest] : [latest]);
    const ids = episodes.map(({ id }) => id);
    const stored = await episodesById(inside.store, ids);
    const [answered, current] = [episodes.at(-2), episodes.at(-1)];
    if (!current) return;

    const earlier = answered && stored.get(answered.id);
    const startedAt = byTurn(offers).get(latest.key)?.[0]?.offered_at ?? stored.get(current.id)?.at;
    const placed: Episode = {
      ...current,
      position: earlier ? earlier.position + 1 : 0,
      at: startedAt ?? timestamp(inside),
      guidedBy: await guidesOf(inside, turns, offers),
    };
    await save(inside, earlier ? [withAnswer(earlier, answered), placed] : [placed]);
  });
}

export function recordOutcome(workspace: Workspace, session: string, success: boolean) {
  return transact(workspace, async (inside) => {
    const latest = (await sessionEpisodes(inside.store, session)).at(-1);
    if (!latest) throw new WontedError('wrong-state', 'This conversation has no recorded turn.');
    await save(inside, [{ ...latest, outcome: success ? 'accepted' : 'failed' }]);
  });
}

function episodesOf(session: string, turns: Turn[]): Episode[] {
  const entries = turns.flatMap(({ key, request, work }): Entry[] => [
    { kind: 'request', key, session, start: 'typed', text: request },
    ...work,
  ]);
  return assemble('messages', entries);
}

/** A skill that was offered or read stays in the context, so it guides all that follows. */
async function guidesOf({ store }: Workspace, turns: Turn[], offers: StoredOffer[]) {
  const ids = new Set(offers.map(({ skill }) => skill));
  const offered = ids.size > 0 ? (await loadSkills(store)).filter(({ id }) => ids.has(id)) : [];
  const read = turns
    .flatMap(({ work }) => work)
    .flatMap((entry) => (entry.kind === 'call' ? entry.uses : []))
    .filter((use) => use.kind === 'skill');
  return unique([...offered, ...read].map(({ name }) => name));
}

/** The next request says what the user made of a turn, but an outcome that was reported stays. */
function withAnswer(stored: Episode, { calls, correction, outcome }: Episode): Episode {
  return {
    ...stored,
    // An application may keep the calls of earlier turns out of its history.
    calls: calls.length >= stored.calls.length ? calls : stored.calls,
    correction: correction ?? stored.correction,
    outcome: stored.outcome === 'silent' ? outcome : stored.outcome,
  };
}

function save(workspace: Workspace, episodes: Episode[]) {
  const placed = episodes.map((episode) => ({ episode, project: NO_PROJECT }));
  return saveEpisodes(workspace.store, placed, timestamp(workspace));
}
