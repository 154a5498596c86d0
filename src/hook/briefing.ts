import type { Shelf } from '../recall/indexing/shelf.ts';
import type { Offer } from './spool.ts';

/** About 400 tokens with its frame, in English or Chinese. */
const BRIEFING_BYTES = 1400;

export interface Briefing {
  lines: string[];
  /** The routines that the lines name. */
  offers: Offer[];
}

/** The lines that fit, most pressing first. */
export function briefingFrom(
  shelf: Shelf,
  profile: string[],
  isWithheld: (number: number) => boolean,
): Briefing {
  const briefs = shelf
    .standing()
    .flatMap(({ number, brief }) => (brief ? [{ number, ...brief }] : []))
    .sort((a, b) => a.section - b.section || b.weight - a.weight);
  const lines: string[] = [];
  const offers: Offer[] = [];
  let room = BRIEFING_BYTES - Buffer.byteLength(profile.join());
  for (const { number, line } of briefs) {
    if (Buffer.byteLength(line) > room || lines.includes(line) || isWithheld(number)) continue;
    room -= Buffer.byteLength(line) + '\n- '.length;
    lines.push(line);
    const { id, skill } = shelf.entry(number);
    if (skill.kind !== 'routine') continue;
    offers.push({ skill: id, version: skill.version, occasion: 'briefing', score: 1 });
  }
  return { lines: [...lines, ...profile], offers };
}
