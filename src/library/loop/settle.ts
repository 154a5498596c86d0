import type { Episode } from '../../episode/episode.ts';
import { amendEpisodes, sessionEpisodes } from '../../store/episodes.ts';
import { markSettled, offersIn, type StoredOffer } from '../../store/offers.ts';
import { markUnpublished, type StoredSkill, skillsWith } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { type PlacedUse, replaceUses } from '../../store/uses.ts';
import { loadVersions } from '../../store/versions.ts';
import { unique } from '../../text/tally.ts';
import { timestamp, type Workspace } from '../workspace.ts';
import { useOf } from './use.ts';

/** A host may write a prompt down a little before its hooks run, or after them. */
const PROMPT_SLACK_MS = 60_000;

interface JoinedOffer extends StoredOffer {
  episode: Episode;
}

/** Joins a session's offers to its episodes, and records what became of each skill. */
export async function settle(workspace: Workspace, session: string): Promise<void> {
  const { store } = workspace;
  const episodes = await sessionEpisodes(store, session);
  const offers = (await offersIn(store, session)).flatMap((offer) => {
    const episode = episodeOf(offer, episodes);
    return episode ? [{ ...offer, episode }] : [];
  });
  const met = await skillsMet(store, offers, episodes);

  const guided = episodes.map((episode) => withGuides(episode, offers, met));
  await amendEpisodes(store, guided);
  await replaceUses(
    store,
    episodes.map(({ id }) => id),
    await usesIn(workspace, guided, offers, met),
  );
  await markUnpublished(
    store,
    'name',
    met.map(({ name }) => name),
  );
  await markSettled(store, [session], true);
}

/** Those that were offered, and those that guided the work. */
async function skillsMet(store: Store, offers: StoredOffer[], episodes: Episode[]) {
  const offered = await skillsWith(store, 'id', unique(offers.map(({ skill }) => skill)));
  const names = unique(episodes.flatMap(({ guidedBy }) => guidedBy));
  const others = names.filter((name) => !offered.some((skill) => skill.name === name));
  return [...offered, ...(await skillsWith(store, 'name', others))];
}

/** Nothing if its episode has not been read yet. */
export function episodeOf(
  { occasion, offered_at }: Pick<StoredOffer, 'occasion' | 'offered_at'>,
  episodes: Episode[],
) {
  const turns = episodes.filter(({ start }) => start !== 'delegation');
  const lead = (episode: Episode) => timeOf(episode) - Date.parse(offered_at);
  if (occasion === 'command') return turns.findLast((turn) => lead(turn) <= 0);
  // After a compaction, a briefing comes in the middle of a turn.
  const running = occasion === 'briefing' ? turns.findLast((turn) => lead(turn) <= 0) : undefined;
  return running ?? promptedAt(offered_at, turns) ?? turns.find((turn) => lead(turn) > 0);
}

/** The turn whose prompt a hook saw at this time. */
export function promptedAt(at: string, episodes: Episode[]): Episode | undefined {
  const gap = (episode: Episode) => Math.abs(timeOf(episode) - Date.parse(at));
  return episodes
    .filter((episode) => episode.start !== 'delegation' && gap(episode) <= PROMPT_SLACK_MS)
    .sort((a, b) => gap(a) - gap(b))[0];
}

const timeOf = ({ at }: Episode) => Date.parse(at ?? '');

/** A skill is offered once and then stays in the context, so it guides all that follows. */
function withGuides(episode: Episode, offers: JoinedOffer[], skills: StoredSkill[]): Episode {
  const earlier = offers.filter((offer) => timeOf(offer.episode) <= timeOf(episode));
  const ids = new Set(earlier.map((offer) => offer.skill));
  const names = skills.filter(({ id }) => ids.has(id)).map(({ name }) => name);
  return { ...episode, guidedBy: [...new Set([...episode.guidedBy, ...names])] };
}

async function usesIn(
  workspace: Workspace,
  episodes: Episode[],
  offers: JoinedOffer[],
  skills: StoredSkill[],
): Promise<PlacedUse[]> {
  const versions = await loadVersions(workspace.store, skills);
  return skills.flatMap((skill) => {
    const procedure = versions.get(skill.id)?.procedure;
    // A line in a briefing is no offer for a request, and is not ignored when nothing follows.
    const own = offers.filter((it) => it.skill === skill.id && it.occasion !== 'briefing');
    const guided = episodes.filter(({ guidedBy }) => guidedBy.includes(skill.name));
    return guided.flatMap((episode) => {
      const offer = own.find((it) => it.episode.id === episode.id);
      const offered = offer && { occasion: offer.occasion, score: offer.per_mille / 1000 };
      const use = useOf({ ...skill, procedure }, episode, offered);
      if (!offered && !use.loaded && !use.followed) return [];
      const { version } = offer ?? skill;
      const at = episode.at ?? timestamp(workspace);
      return [{ skill: skill.id, version, episode: episode.id, at, use }];
    });
  });
}
