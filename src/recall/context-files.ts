import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isObject, parseOrUndefined } from '../hosts/json.ts';
import { HOUR_MS } from '../text/local-time.ts';
import type { Context } from './context.ts';

// Two small files beside the index say what is going on. They are worked out ahead, so that a
// prompt needs no database, no cron parser and no calendar. Times are milliseconds since 1970.

export const AGENDA = 'agenda.json';
export const TURNS = 'turns.json';

export type Span = [from: number, to: number];

export interface Agenda {
  /** Names all that it was worked out from. */
  basis: string;
  timeZone?: string;
  quiet: Span[];
  skills: Appointment[];
  /** Why a skill's times, or the calendar, could not be used. */
  problems: { path: string; cause: string }[];
}

/** The coming times of one skill, under one of its triggers. */
export interface Appointment {
  id: string;
  /** The trigger in words. */
  says: string;
  spans: Span[];
  /** When it was last done or asked for. */
  lastDone: number;
  /** How long after one offer the next may come. */
  rest: number;
}

/** The last turn of a session. */
export interface Turn extends Pick<Context, 'files' | 'hasEdited' | 'done'> {
  project: string;
  session: string;
  at: number;
}

/** After this long, a turn is no longer what just happened. */
export const FRESH_MS = 2 * HOUR_MS;

/** When a request is made, and in the middle of what. */
export interface Moment {
  now: Date;
  /** Without one, the project's latest turn counts as the one before. */
  session?: string;
  files?: string[];
}

/** What those two files say. */
export interface ContextFiles {
  agenda?: Agenda;
  turns: Turn[];
}

export function readContextFiles(indexDir: string): ContextFiles {
  return { agenda: readAgenda(indexDir), turns: readTurns(indexDir) };
}

export function contextAt(indexDir: string, projectId: string | undefined, moment: Moment) {
  return contextIn(readContextFiles(indexDir), projectId, moment);
}

export function contextIn(
  { agenda, turns }: ContextFiles,
  projectId: string | undefined,
  { now, session, files = [] }: Moment,
): Context {
  const time = now.getTime();
  const due = (agenda?.skills ?? []).filter((appointment) => openSpan(appointment, time));
  const turn = turns.findLast(
    (it) =>
      it.project === projectId &&
      it.session === (session ?? it.session) &&
      isWithin([it.at, it.at + FRESH_MS], time),
  );
  return {
    now,
    timeZone: agenda?.timeZone,
    due: new Map(due.map(({ id, says }) => [id, says])),
    files: [...files, ...(turn?.files ?? [])],
    hasEdited: turn?.hasEdited ?? false,
    done: turn?.done ?? [],
  };
}

export const isWithin = ([from, to]: Span, time: number) => from <= time && time < to;

/** The span that holds this time, unless the skill has been done in it already. */
export function openSpan({ spans, lastDone }: Appointment, time: number): Span | undefined {
  return spans.find((span) => isWithin(span, time) && !isWithin([span[0], time + 1], lastDone));
}

export function readAgenda(indexDir: string): Agenda | undefined {
  const agenda = jsonIn(indexDir, AGENDA);
  return isObject(agenda) && agenda.basis ? (agenda as unknown as Agenda) : undefined;
}

function readTurns(indexDir: string): Turn[] {
  const turns = jsonIn(indexDir, TURNS);
  return Array.isArray(turns) ? turns : [];
}

/** A damaged file says nothing, until the next publication replaces it. */
function jsonIn(indexDir: string, name: string): unknown {
  const path = join(indexDir, name);
  return existsSync(path) ? parseOrUndefined(readFileSync(path, 'utf8')) : undefined;
}
