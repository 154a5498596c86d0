import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { HookEvent } from '../hosts/hook-format.ts';
import type { Host, UserPlaces } from '../hosts/host.ts';
import { withShelf } from '../recall/indexing/shelf.ts';
import { type Briefing, briefingFrom } from './briefing.ts';
import { listedFolder } from './catalog.ts';
import { MOST_SKILLS, selectFor, skillsDue } from './choose.ts';
import { Experiment } from './experiment.ts';
import { type HookDecision, log } from './logs.ts';
import { profileLines } from './profile.ts';
import { Session } from './session.ts';
import { spool } from './spool.ts';
import { type Advice, adviceOf, briefingBlock, skillsBlock } from './wording.ts';

/** Where, for which host and when the hook runs. */
interface Invocation {
  home: string;
  host: Host;
  user: UserPlaces;
  now: Date;
}

interface Choice {
  briefing: Briefing;
  advice: Advice[];
  decided?: HookDecision;
}

const NO_BRIEFING = { lines: [], offers: [] };
/** Noted among the ids of the skills that a context was given, once it has had the briefing. */
const BRIEFED = 'briefing';

/** The context for an event, which may be empty. What it offers is remembered and spooled. */
export function respond(event: HookEvent, invocation: Invocation): string {
  const { home, now } = invocation;
  const session = new Session(home, event);
  if (event.kind === 'start' && !event.isResumed) session.forget();
  const given = session.given();
  const isNews = ({ offer, isUsual }: Advice) => isUsual || !given.has(offer.skill);
  const experiment = new Experiment(home, event.session, now);
  const { briefing, decided, ...chosen } = choose(
    event,
    given,
    invocation,
    !event.agent,
    experiment,
  );
  if (decided) log(home, 'decisions', decided);
  const fresh = chosen.advice.filter(isNews);

  const waiting = [...fresh, ...session.takeHeld()].filter(isNews);
  const advice = [...new Map(waiting.map((one) => [one.name, one])).values()].slice(0, MOST_SKILLS);
  if (event.isUnheard) {
    session.hold(event.kind === 'prompt' ? fresh : advice);
    return '';
  }

  const offers = [...briefing.offers, ...advice.map(({ offer }) => offer)];
  if (advice.length > 0) session.give(advice.map(({ offer }) => offer.skill));
  if (event.kind === 'prompt' && isBriefingDue(event, given)) session.give([BRIEFED]);
  if (offers.length > 0) {
    spool(home, { kind: 'offers', session: event.session, at: now.toISOString(), offers });
  }
  return contextOf({ briefing, advice }, invocation);
}

/** What a session that was given nothing yet would get. It leaves no trace. */
export function preview(event: HookEvent, invocation: Invocation): string {
  const { briefing, advice } = choose(event, new Set(), invocation, false);
  return contextOf({ briefing, advice: advice.slice(0, MOST_SKILLS) }, invocation);
}

function isBriefingDue(event: HookEvent, given: Set<string>): boolean {
  if (event.kind === 'start') return !event.isResumed;
  return event.kind === 'prompt' && event.briefs === true && !given.has(BRIEFED);
}

function choose(
  event: HookEvent,
  given: Set<string>,
  { home, host, user, now }: Invocation,
  mayAsk: boolean,
  experiment?: Experiment,
): Choice {
  const index = join(home, 'index');
  // A library has no index until it has had a skill.
  if (!existsSync(index) && !existsSync(join(home, 'skills'))) {
    return { briefing: NO_BRIEFING, advice: [] };
  }
  const isOpening = isBriefingDue(event, given);
  return withShelf(index, event.cwd, (shelf) => {
    const timely = isOpening && mayAsk ? skillsDue(shelf, home, now) : [];
    const { selected, decided } = selectFor(event, shelf, index, now);
    const request = requestIn(event);
    const advice = [...timely, ...selected].flatMap((selection) => {
      const entry = shelf.entry(selection.number);
      if (entry.isManual && selection.occasion !== 'time') return [];
      const listedAt = listedFolder(entry, host, user, event.cwd);
      if (!listedAt && experiment?.withholdsSelected(entry, selection)) return [];
      return [adviceOf(entry, selection, { home, projectId: shelf.projectId, listedAt, request })];
    });
    if (!isOpening) return { briefing: NO_BRIEFING, advice, decided };
    const isWithheld = (number: number) => experiment?.withholds(shelf.entry(number)) === true;
    const profile = profileLines(index, shelf.projectId);
    return { briefing: briefingFrom(shelf, profile, isWithheld), advice, decided };
  });
}

function requestIn(event: HookEvent): string {
  if (event.kind === 'prompt') return event.text;
  return 'command' in event ? event.command : '';
}

function contextOf({ briefing, advice }: Choice, { home, host }: Invocation): string {
  const first = briefingBlock(briefing.lines, home);
  const skills = skillsBlock(advice, host.hook.limit - Buffer.byteLength(first) - 1);
  return [first, skills].filter(Boolean).join('\n');
}
