import type { HookEvent } from '../hosts/hook-format.ts';
import { withoutLeadingBlocks } from '../hosts/tags.ts';
import type { Context } from '../recall/context.ts';
import { contextAt } from '../recall/context-files.ts';
import type { Shelf } from '../recall/indexing/shelf.ts';
import { type Candidate, choicesAmong, rounded, weigh } from '../recall/rank.ts';
import { skillsForCommand } from './failures.ts';
import type { HookDecision } from './logs.ts';
import { claimOffer, offersDue } from './timely.ts';
import type { Selection } from './wording.ts';

export const MOST_SKILLS = 3;

type Prompt = Extract<HookEvent, { kind: 'prompt' }>;

interface Selections {
  selected: Selection[];
  decided?: HookDecision;
}

/** The skills that an event calls for and, for a prompt, what is to be logged of it. */
export function selectFor(event: HookEvent, shelf: Shelf, index: string, now: Date): Selections {
  if ('command' in event) return { selected: skillsForCommand(event, shelf) };
  if (event.kind !== 'prompt') return { selected: [] };
  const { session, files } = event;
  return skillsForPrompt(event, shelf, contextAt(index, shelf.projectId, { now, session, files }));
}

function skillsForPrompt({ text, session }: Prompt, shelf: Shelf, context: Context): Selections {
  const request = withoutLeadingBlocks(text);
  // A slash command names its own skill.
  if (request === '' || /^\/[\w:-]+(?:\s|$)/.test(request)) return { selected: [] };
  const best = weigh(request, shelf, context).slice(0, MOST_SKILLS);
  const selected = selectAmong(best, shelf, context);
  const [first] = best;
  const match = first && { skill: shelf.entry(first.number).id, score: rounded(first.confidence) };
  const decision = first && selected.length > 0 ? first.decision : 'none';
  return { selected, decided: { at: context.now.toISOString(), session, decision, ...match } };
}

function selectAmong(best: Candidate[], shelf: Shelf, context: Context): Selection[] {
  const choices = choicesAmong(best);
  if (choices.length > 0) return choices.map((choice) => selectionOf(choice, 'choice'));
  // An offer by time has its own limits, so it is made only at a session's start.
  const isOnlyDue = ({ number, route, isUsual }: Candidate) =>
    route === 'context' && !isUsual && context.due.has(shelf.entry(number).id);
  // A suggestion is often wrong, so only the best match may be one.
  return best
    .filter(({ decision }, place) => decision === 'use' || (decision === 'suggest' && place === 0))
    .filter((candidate) => !isOnlyDue(candidate))
    .map((candidate) => selectionOf(candidate, whyUsual(candidate)));
}

function selectionOf(
  { number, decision, confidence }: Candidate,
  why: Selection['why'],
): Selection {
  return {
    number,
    occasion: decision === 'use' ? 'use' : 'suggest',
    score: rounded(confidence),
    why,
  };
}

function whyUsual({ isUsual, decision }: Candidate): Selection['why'] {
  if (!isUsual) return undefined;
  return decision === 'use' ? 'usual' : 'likely';
}

/** One skill whose time has come. The offer is claimed, so no other session or tick makes it. */
export function skillsDue(shelf: Shelf, home: string, now: Date): Selection[] {
  for (const due of offersDue(home, now)) {
    const number = shelf.cues().find(({ id }) => id === due.id)?.number;
    if (number === undefined || !claimOffer(home, due)) continue;
    return [{ number, occasion: 'time', score: 1 }];
  }
  return [];
}
