import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { isWithin, openSpan, readAgenda } from '../recall/context-files.ts';
import { pathsIn, readOwn, withFolder } from '../store/own-files.ts';
import { ifWritable } from '../text/error.ts';
import { CLOCK_JUMP_MS } from '../text/local-time.ts';
import { createOnce, hookPath } from './files.ts';

// Each offer by time leaves a file that is named for its span and holds its time. Only one
// process can create it, so two sessions and a tick that start together ask once.

export interface Due {
  id: string;
  says: string;
  /** The start of its span, and the time now. */
  from: number;
  at: number;
}

const askedFolder = (home: string, id: string) => hookPath(home, 'asked', id);
const askedPath = (home: string, { id, from }: Due) => join(askedFolder(home, id), String(from));

/** The skills whose time has come, and that the user may be asked about now. */
export function offersDue(home: string, now: Date): Due[] {
  const at = now.getTime();
  const agenda = readAgenda(join(home, 'index'));
  if (!agenda || agenda.quiet.some((span) => isWithin(span, at))) return [];
  const due = agenda.skills.flatMap((appointment) => {
    const { id, says, rest } = appointment;
    const [from] = openSpan(appointment, at) ?? [];
    if (from === undefined) return [];
    const asked = pathsIn(askedFolder(home, id))
      .map((path) => Number(readOwn(path)))
      .filter((then) => then < at + CLOCK_JUMP_MS);
    return asked.some((then) => then >= from || at - then < rest) ? [] : [{ id, says, from, at }];
  });
  return [...new Map(due.map((one) => [one.id, one])).values()];
}

/** Whether this process is the one to ask. None is where that cannot be noted. */
export function claimOffer(home: string, due: Due): boolean {
  return ifWritable(() => claim(home, due)) ?? false;
}

function claim(home: string, due: Due): boolean {
  const path = withFolder(askedPath(home, due));
  if (!createOnce(path, String(due.at))) return false;
  const earlier = pathsIn(askedFolder(home, due.id)).filter((other) => other !== path);
  for (const other of earlier) rmSync(other, { force: true });
  return true;
}

export function withdrawOffer(home: string, due: Due): void {
  rmSync(askedPath(home, due), { force: true });
}
