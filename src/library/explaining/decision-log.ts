import type { Episode } from '../../episode/episode.ts';
import { readLog } from '../../hook/logs.ts';
import { readSpool } from '../../hook/spool.ts';
import { sessionEpisodes } from '../../store/episodes.ts';
import { type DatedEvent, loadEvents } from '../../store/events.ts';
import { latestOffers, type StoredOffer } from '../../store/offers.ts';
import { skillsWith } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { unique } from '../../text/tally.ts';
import { keptRequest } from '../feedback.ts';
import { offersOf } from '../loop/drain.ts';
import { episodeOf, promptedAt } from '../loop/settle.ts';
import { FEEDBACK_VERDICTS } from '../requests.ts';
import type { Workspace } from '../workspace.ts';
import type { LoggedOffer, Silence } from './api.ts';

const MOST_LISTED = 50;

/** The hooks' latest offers, newest first. A line in a briefing is no decision, and is left out. */
export async function offers({ store, folder }: Workspace): Promise<LoggedOffer[]> {
  // The spool comes first, so that what `learn` moves meanwhile is not missed.
  const spooled = readSpool(folder).flatMap(offersOf);
  const stored = await latestOffers(store, MOST_LISTED);
  const latest = [...new Map([...spooled, ...stored].map((it) => [it.id, it])).values()]
    .filter(({ occasion }) => occasion !== 'briefing')
    .sort((a, b) => b.offered_at.localeCompare(a.offered_at))
    .slice(0, MOST_LISTED);

  const { names, events, episodes } = await recordsBehind(store, latest);
  // The turn of one that is still in the spool is unread, and the turn before would pass for it.
  const requestOf = (offer: StoredOffer) =>
    stored.includes(offer)
      ? episodeOf(offer, episodes.get(offer.session) ?? [])?.request
      : undefined;

  return latest.flatMap((offer) => {
    const { id, offered_at: at } = offer;
    const occasion = offer.occasion as LoggedOffer['occasion'];
    const [skill, request] = [names.get(offer.skill), requestOf(offer)];
    if (!skill) return [];
    const isRejected = lastVerdict(events.get(offer.skill) ?? [], request) === 'reject';
    return [{ id, at, skill, occasion, score: offer.per_mille / 1000, request, isRejected }];
  });
}

/** The latest prompts that got no skill, newest first, of those that `learn` has read. */
export async function silences({ store, folder }: Workspace): Promise<Silence[]> {
  const quiet = readLog(folder, 'decisions').filter(({ decision }) => decision === 'none');
  const latest = quiet.slice(-MOST_LISTED).reverse();
  const { names, events, episodes } = await recordsBehind(store, latest);

  return latest.flatMap(({ at, session, skill: id = '', score = 0 }) => {
    const request = promptedAt(at, episodes.get(session) ?? [])?.request;
    if (!request) return [];
    const skill = score > 0 ? names.get(id) : undefined;
    const isAccepted = lastVerdict(events.get(id) ?? [], request) === 'accept';
    return [{ at, request, closest: skill ? { skill, score, isAccepted } : undefined }];
  });
}

/** A hook leaves only ids. These give them their names, verdicts and requests. */
async function recordsBehind(store: Store, logged: { session: string; skill?: string }[]) {
  const ids = unique(logged.flatMap(({ skill }) => skill ?? []));
  const names = new Map((await skillsWith(store, 'id', ids)).map(({ id, name }) => [id, name]));
  const events = await loadEvents(store, ids);
  const episodes = new Map<string, Episode[]>();
  for (const session of unique(logged.map((it) => it.session))) {
    episodes.set(session, await sessionEpisodes(store, session));
  }
  return { names, events, episodes };
}

function lastVerdict(events: DatedEvent[], request?: string): DatedEvent['type'] | undefined {
  if (!request) return undefined;
  const kept = keptRequest(request);
  const isVerdict = ({ type }: DatedEvent) => FEEDBACK_VERDICTS.some((it) => it === type);
  return events.findLast((event) => isVerdict(event) && event.details.request === kept)?.type;
}
