import { MOST_SKILLS } from '../../hook/choose.ts';
import { findVisible } from '../../library/find.ts';
import { fromShelf, recall } from '../../library/recall.ts';
import { timestamp, transact, type Workspace } from '../../library/workspace.ts';
import type { Match, Recall } from '../../recall/answer.ts';
import { offersIn, type StoredOffer, saveOffers } from '../../store/offers.ts';
import type { Turn } from './turns.ts';

/** Recalls for the last turn, and stores what it is offered that the turns before were not. */
export async function makeOffers(workspace: Workspace, session: string, turns: Turn[]) {
  const turn = turns.at(-1);
  if (!turn) return;
  const found = await recall(workspace, turn.request);
  if (found.decision === 'none') return;

  const made = byTurn(await offersIn(workspace.store, session));
  const given = turns.slice(0, -1).flatMap(({ key }) => made.get(key) ?? []);
  const [occasion, at] = [found.decision, timestamp(workspace)];
  const offers: StoredOffer[] = [];
  for (const { name, version, score, plan } of chosenIn(found)) {
    const skill = (await findVisible(workspace, name)).skill.id;
    const isGiven = given.some((offer) => offer.skill === skill && offer.occasion === occasion);
    // A routine comes again, because its plan is made for each request.
    if ((isGiven && !plan) || (await isManual(workspace, skill))) continue;
    const id = `${turn.key} ${at} ${offers.length}`;
    const per_mille = Math.round(1000 * score);
    offers.push({ id, session, skill, version, occasion, per_mille, offered_at: at });
  }
  await transact(workspace, ({ store }) => saveOffers(store, offers));
}

function chosenIn({ matches, choices }: Recall): Match[] {
  if (!choices) return matches.slice(0, 1);
  return matches.filter(({ name }) => choices.includes(name)).slice(0, MOST_SKILLS);
}

function isManual(workspace: Workspace, skill: string): Promise<boolean> {
  return fromShelf(workspace, undefined, (shelf) => {
    const number = shelf.numberOf(skill);
    return number !== undefined && shelf.entry(number).isManual === true;
  });
}

/** By the key of their turn. A turn that was tried more than once has those of its last try. */
export function byTurn(oldestFirst: StoredOffer[]): Map<string, StoredOffer[]> {
  const groups = new Map<string, StoredOffer[]>();
  for (const offer of oldestFirst) {
    const [key = ''] = offer.id.split(' ');
    const sameTry = groups.get(key)?.filter((other) => other.offered_at === offer.offered_at);
    groups.set(key, [...(sameTry ?? []), offer]);
  }
  return groups;
}
