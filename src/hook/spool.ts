import { basename } from 'node:path';
import { isObject, parseOrUndefined } from '../hosts/json.ts';
import { pathsIn, readOwn, withFolder } from '../store/own-files.ts';
import { replaceFile } from '../store/replace-file.ts';
import { ifWritable } from '../text/error.ts';
import { hookPath } from './files.ts';

/**
 * How a skill reached the agent: in the briefing, for a prompt, for a command, or by its time.
 * `named` is `use` without the text, which the host has.
 */
export type Occasion = 'briefing' | 'use' | 'named' | 'suggest' | 'command' | 'time';

export interface Offer {
  skill: string;
  version: number;
  occasion: Occasion;
  score: number;
}

/** What a hook leaves for `learn`. It never holds the user's text. */
export type Message =
  | { kind: 'offers'; session: string; at: string; offers: Offer[] }
  | { kind: 'trial'; session: string; at: string; skill: string; isWithheld: boolean }
  | { kind: 'turn-end'; session: string; at: string; history?: string[] }
  | { kind: 'bad-index' };

export interface Spooled {
  /** Unique, so that a message which is read twice is stored once. */
  id: string;
  path: string;
  /** Missing if the file is damaged. */
  message?: Message;
}

/** Each message is a file, so that writers need no lock and none can write to a drained one. */
export function spool(home: string, message: Message): void {
  const id = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  const path = hookPath(home, 'spool', `${id}.json`);
  ifWritable(() => replaceFile(withFolder(path), JSON.stringify(message)));
}

/** Oldest first. The caller removes each file once its message is stored. */
export function readSpool(home: string): Spooled[] {
  const paths = pathsIn(hookPath(home, 'spool')).filter((path) => path.endsWith('.json'));
  return paths.sort().map((path) => {
    const value = parseOrUndefined(readOwn(path));
    const message = isObject(value) ? (value as Message) : undefined;
    return { id: basename(path, '.json'), path, message };
  });
}
