import { briefingFrom } from '../../hook/briefing.ts';
import { profileLines } from '../../hook/profile.ts';
import { briefingBlock, type Selection, skillsBlock, wholeAdviceOf } from '../../hook/wording.ts';
import type { Message } from '../../library/api/middleware.ts';
import { fromShelf } from '../../library/recall.ts';
import { indexFolder, type Workspace } from '../../library/workspace.ts';
import type { Shelf } from '../../recall/indexing/shelf.ts';
import { planOf } from '../../recall/plan.ts';
import { endsOf } from '../../recall/query.ts';
import { offersIn, type StoredOffer } from '../../store/offers.ts';
import { byTurn } from './offers.ts';
import type { Turn } from './turns.ts';

/** About 4,000 tokens for the skills of one request. */
const BLOCK_BYTES = 16_000;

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
    const selection: Selection = {
      number,
      occasion: occasion === 'use' ? 'use' : 'suggest',
      score: per_mille / 1000,
      why: offers.length > 1 ? 'choice' : undefined,
    };
    return [wholeAdviceOf(entry, selection, request, plan)];
  });
  return skillsBlock(advice, BLOCK_BYTES);
}
