import { briefingFrom, MOST_SKILLS } from '../../hook/choose.ts';
import { profileLines } from '../../hook/profile.ts';
import { briefingBlock, skillsBlock, wholeAdviceOf } from '../../hook/wording.ts';
import type { Message } from '../../library/api/middleware.ts';
import { findVisible } from '../../library/find.ts';
import { fromShelf, recall } from '../../library/recall.ts';
import { indexFolder, timestamp, transact, type Workspace } from '../../library/workspace.ts';
import type { Match, Recall } from '../../recall/answer.ts';
import type { Shelf } from '../../recall/indexing/shelf.ts';
import { planOf } from '../../recall/plan.ts';
import { endsOf } from '../../recall/query.ts';
import { offersIn, type StoredOffer, saveOffers } from '../../store/offers.ts';
import type { Turn } from './turns.ts';

/** About 4,000 tokens for the skills of one request. */
const BLOCK_BYTES = 16_000;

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

/**
 * The prompt with the briefing after the first request, and each offer after the one that it was
 * made for. The application's history does not hold them, so they are written anew for every call,
 * in the same words and places. They come from the user, and so stay out of the system prompt.
 */
export async function withOffers(
  workspace: Workspace,
  session: string,
  turns: Turn[],
  prompt: Message[],
): Promise<Message[]> {
  const offers = byTurn(await offersIn(workspace.store, session));
  const index = indexFolder(workspace);
  function blocksFrom(shelf: Shelf) {
    const blocks = turns.map(({ key, request, place }, at): [number, string] => {
      const briefing = at === 0 ? briefingOf(shelf, index) : '';
      return [place, briefing + blockOf(shelf, request, offers.get(key) ?? [])];
    });
    return new Map(blocks);
  }
  const blocks = await fromShelf(workspace, undefined, blocksFrom);
  return prompt.map((message, place) => {
    const text = blocks.get(place);
    if (!text || typeof message.content === 'string') return message;
    return { ...message, content: [...message.content, { type: 'text', text: `\n\n${text}` }] };
  });
}

/** A routine is left out: it comes with the request for it, and only then counts as offered. */
function briefingOf(shelf: Shelf, index: string): string {
  const isRoutine = (number: number) => shelf.entry(number).skill.kind === 'routine';
  return briefingBlock(briefingFrom(shelf, profileLines(index), isRoutine).lines);
}

/** A skill that is no longer active is left out. */
function blockOf(shelf: Shelf, request: string, offers: StoredOffer[]): string {
  const advice = offers.flatMap(({ skill, occasion, per_mille, offered_at }) => {
    const number = shelf.numberOf(skill);
    if (number === undefined) return [];
    const entry = shelf.entry(number);
    const { procedure } = entry;
    const hasPlan = entry.skill.kind === 'routine' && procedure;
    const plan = hasPlan ? planOf(procedure, endsOf(request), new Date(offered_at)) : [];
    const call = {
      number,
      occasion: occasion === 'use' ? 'use' : 'suggest',
      score: per_mille / 1000,
      why: offers.length > 1 ? 'choice' : undefined,
    } as const;
    return [wholeAdviceOf(entry, call, request, plan)];
  });
  return skillsBlock(advice, BLOCK_BYTES);
}
