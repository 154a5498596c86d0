import type { JsonObject } from './json.ts';

/** Something that a host tells its hooks, in no host's terms. */
export type HookEvent = Place & Happening;

export interface Place {
  session: string;
  cwd: string;
  /** Who is asking, as in an episode, where it is not the person at the machine. */
  user?: string;
  /** A subagent has a context of its own within the session. */
  agent?: string;
  /** The host drops any answer to this event, so it waits for the next event that takes one. */
  isUnheard?: boolean;
}

export type Happening =
  /** The model's context is new, or was compacted. A resumed one still holds what it was given. */
  | { kind: 'start'; isResumed?: boolean }
  /** `briefs`: the host takes no briefing at the start, so it goes with the first prompt. */
  | { kind: 'prompt'; text: string; briefs?: boolean; files?: string[] }
  | { kind: 'before-command'; command: string }
  /** Not every host says whether a command failed. */
  | { kind: 'after-command'; command: string; output: string; hasFailed?: boolean }
  /** `history` is the files and folders in which the session is written down, if the host says. */
  | { kind: 'turn-end'; history?: string[] };

export interface HookFormat {
  /** The most bytes of context that the host passes on whole. */
  limit: number;
  /** Nothing for an event that is of no use. */
  eventOf(input: JsonObject): HookEvent | undefined;
  answerOf(context: string, input: JsonObject): JsonObject;
}
