import type { Episode } from '../../episode/episode.ts';
import type { Document } from '../../episode/outline/document.ts';
import { groupBy, likeness } from '../../text/tally.ts';
import { dayOfEpisode } from '../evidence.ts';
import { wishesIn } from '../profile/wishes.ts';
import { keyOf, withoutAside, withoutFacts } from './headings.ts';
import { type DocumentKind, kindAskedIn, kindNamedIn } from './kinds.ts';

/** One request for a document, with the revisions that followed it. */
export interface Delivery {
  kind: DocumentKind;
  origin: Episode;
  /** The words that asked for it, without the facts around them. */
  clause?: string;
  /** The last episode that worked on it. */
  episode: Episode;
  /** As it stood in the end. There is none if none was written, or the person did not keep it. */
  document?: Document;
}

export type KeptDelivery = Delivery & { document: Document };

const LEAST_LIKENESS = 0.6;

/** Oldest first. What a slash command prescribed is not the person's habit. */
export function deliveriesIn(episodes: readonly Episode[]): Delivery[] {
  const typed = episodes.filter(({ start }) => start === 'typed');
  const order = new Map(typed.map(({ id }, place) => [id, place]));
  return [...groupBy(typed, ({ session }) => session).values()]
    .flatMap(deliveriesOfSession)
    .sort((a, b) => (order.get(a.origin.id) ?? 0) - (order.get(b.origin.id) ?? 0));
}

export const hasDocument = (delivery: Delivery): delivery is KeptDelivery =>
  delivery.document !== undefined;

/** The person said so, or made it their own. A document that was only left to stand counts less. */
export const isAccepted = ({ episode }: Delivery) =>
  episode.outcome === 'accepted' || rewrittenIn(episode) !== undefined;

export const areAlike = (one: Document, other: Document) =>
  likeness(headingsOf(one), headingsOf(other)) >= LEAST_LIKENESS;

function deliveriesOfSession(episodes: Episode[]): Delivery[] {
  const deliveries: Delivery[] = [];
  for (const [at, episode] of episodes.entries()) {
    const last = deliveries.at(-1);
    const open = last?.episode === episodes[at - 1] ? last : undefined;
    const asked = kindAskedIn(episode.request);
    const kind = asked?.kind ?? kindNamedIn(episode.document?.title ?? '');
    const document = finalIn(episode);
    if (open && continues(open, episode, kind)) {
      Object.assign(open, { episode, document });
    } else if (kind) {
      deliveries.push({ kind, origin: episode, clause: asked?.clause, episode, document });
    }
  }
  return deliveries;
}

/** Whether an episode revises the document before it, or supplies what the agent asked for it. */
function continues(open: Delivery, episode: Episode, kind?: DocumentKind): boolean {
  if (dayOfEpisode(episode) !== dayOfEpisode(open.episode)) return false;
  if (kind) return kind.en === open.kind.en && open.episode.outcome !== 'accepted';
  const [before, after] = [open.episode.document, episode.document];
  if (open.episode.outcome === 'corrected' && !open.episode.rewrites) return true;
  if (wishesIn(episode.request).length > 0) return true;
  return after !== undefined && (before === undefined || areAlike(before, after));
}

function finalIn(episode: Episode): Document | undefined {
  if (episode.outcome === 'rejected' || episode.outcome === 'failed') return undefined;
  return rewrittenIn(episode) ?? (episode.correction ? undefined : episode.document);
}

function rewrittenIn({ document, rewrites }: Episode): Document | undefined {
  return document?.path
    ? rewrites?.find(({ path }) => path === document.path)?.document
    : undefined;
}

/** An unusual heading is compared as it stands, and any other without its facts. */
function headingsOf({ sections }: Document): Set<string> {
  const labels = sections.map(({ heading }) => withoutAside(heading));
  return new Set(labels.map((label) => keyOf(withoutFacts(label)) || keyOf(label)).filter(Boolean));
}
