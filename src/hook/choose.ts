import type { HookEvent } from '../hosts/hook-format.ts';
import { withoutLeadingBlocks } from '../hosts/tags.ts';
import type { Standing } from '../recall/entry.ts';
import { candidatesFor } from '../recall/rank.ts';
import type { Shelf } from '../recall/recall.ts';
import type { Offer } from './spool.ts';
import { type Advice, adviceOf } from './wording.ts';

export const MOST_SKILLS = 3;
/** About 400 tokens with its frame, in English or Chinese. */
const BRIEFING_BYTES = 1400;
/** Characters at each end of a command or its output. */
const SEARCHED = 20_000;

/** The skills that an event calls for, without those that were given before. */
export function adviceFor(
  event: HookEvent,
  shelf: Shelf,
  given: Set<string>,
  home: string,
): Advice[] {
  return callsFor(event, shelf)
    .map(({ number, ...why }) =>
      adviceOf(shelf.entry(number), why, { home, projectId: shelf.projectId }),
    )
    .filter(({ offer }) => !given.has(offer.skill));
}

function callsFor(event: HookEvent, shelf: Shelf) {
  if (event.kind === 'prompt') return skillsFor(event.text, shelf);
  if (event.kind !== 'before-command' && event.kind !== 'after-command') return [];
  const words = new Set(endsOf(event.command).split(/[\s;&|()'"]+/));
  const isMet = ({ words: wanted, error }: Standing['failures'][number]) => {
    const isRun = wanted.every((word) => isPlaceholder(word) || words.has(unquoted(word)));
    if (!isRun || event.kind === 'before-command') return isRun;
    return error ? holdsError(endsOf(event.output), error) : event.hasFailed === true;
  };
  return shelf
    .standing()
    .filter(({ failures }) => failures.some(isMet))
    .map(({ number }) => ({ number, occasion: 'command' as const, score: 1 }));
}

/** A suggestion is often wrong, so only the best match may be one. */
function skillsFor(prompt: string, shelf: Shelf) {
  const request = withoutLeadingBlocks(prompt);
  // A slash command names its own skill.
  if (request === '' || /^\/[\w:-]+(?:\s|$)/.test(request)) return [];
  return candidatesFor(request, shelf)
    .slice(0, MOST_SKILLS)
    .flatMap(({ number, decision, confidence }, place) => {
      if (decision === 'none' || (decision === 'suggest' && place > 0)) return [];
      return [{ number, occasion: decision, score: Math.round(1000 * confidence) / 1000 }];
    });
}

const isPlaceholder = (word: string) => word.includes('<') || word.includes('…');
const unquoted = (word: string) => word.replace(/^['"]|['"]$/g, '');

function endsOf(text: string): string {
  if (text.length <= 2 * SEARCHED) return text;
  return `${text.slice(0, SEARCHED)}\n${text.slice(-SEARCHED)}`;
}

/** In `error`, `…` stands for what varies. */
function holdsError(output: string, error: string): boolean {
  const text = output.replace(/\s+/g, ' ');
  let from = 0;
  for (const part of error.split('…').map((fixed) => fixed.trim())) {
    const at = text.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return true;
}

/** The lines that fit, most pressing first, and the routines that they name. */
export function briefingFrom(shelf: Shelf): { lines: string[]; offers: Offer[] } {
  const briefs = shelf
    .standing()
    .flatMap(({ number, brief }) => (brief ? [{ number, ...brief }] : []))
    .sort((a, b) => a.section - b.section || b.weight - a.weight);
  const lines: string[] = [];
  const offers: Offer[] = [];
  let room = BRIEFING_BYTES;
  for (const { number, line } of briefs) {
    if (Buffer.byteLength(line) > room || lines.includes(line)) continue;
    room -= Buffer.byteLength(line) + '\n- '.length;
    lines.push(line);
    const { id, skill } = shelf.entry(number);
    if (skill.kind !== 'routine') continue;
    offers.push({ skill: id, version: skill.version, occasion: 'briefing', score: 1 });
  }
  return { lines, offers };
}
