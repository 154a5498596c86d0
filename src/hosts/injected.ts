import type { OfferEntry } from '../episode/entry.ts';
import { cutOut } from './tags.ts';

// What Wonted's own hooks put into a conversation, which must never be learned from.

export const OFFER_TAG = 'wonted';
const BRIEFING_TAG = 'wonted-briefing';
const OFFERED_SKILL = /<skill name="([^"<>]{1,100})"/g;

export function withoutInjected(text: string): string {
  return cutOut(cutOut(text, BRIEFING_TAG).rest, OFFER_TAG).rest;
}

/** The skills that were offered in this text. */
export function offersIn(text: string): OfferEntry[] {
  const offers = cutOut(text, OFFER_TAG).blocks.join('');
  return [...offers.matchAll(OFFERED_SKILL)].map(([, skill = '']) => ({ kind: 'offer', skill }));
}
