import type { FileAction, SkillAction, Start, Status, ToolAction, Workplace } from './episode.ts';

/** One thing that happened in a session, in no host's terms. Its text is raw and unbounded. */
export type Entry =
  | RequestEntry
  | CallEntry
  | ResultEntry
  | OfferEntry
  | { kind: 'reply'; text: string }
  /** What one reply of the model cost. A later entry with the same id takes its place. */
  | { kind: 'usage'; id: string; tokens: number }
  /** The person stopped the agent. */
  | { kind: 'interrupt' }
  /** A file that was open in the editor. */
  | { kind: 'open'; path: string }
  /** A value that was given as a secret. It is hidden in all of the open episode. */
  | { kind: 'secret'; value: string }
  /** The session is over. Another may follow in the same file. */
  | { kind: 'end' }
  /** The log's own word on the open episode, which outranks what the person seemed to think. */
  | { kind: 'verdict'; success: boolean };

/** Begins an episode. */
export interface RequestEntry {
  kind: 'request';
  /** The same in every copy of this request, and in no other. */
  key: string;
  session: string;
  start: Start;
  text: string;
  /** The name of the slash command that was typed. */
  command?: string;
  at?: string | undefined;
  workplace?: Workplace | undefined;
  user?: string | undefined;
}

export interface CallEntry {
  kind: 'call';
  id: string;
  /** None for the host's own mechanics, such as a to-do list. */
  uses: ToolUse[];
}

/** A call that keeps running may have several: their outputs add up and the last status holds. */
export interface ResultEntry {
  kind: 'result';
  id: string;
  status: Status;
  output: string;
  /** The reason that the person gave for refusing. */
  said?: string | undefined;
}

/** Wonted's hook offered a skill with the request. */
export interface OfferEntry {
  kind: 'offer';
  skill: string;
}

export type ToolUse = ShellUse | FileUse | SkillAction | ToolAction;

export interface FileUse extends FileAction {
  /** The whole of a file that it creates. */
  text?: string;
}

export interface ShellUse {
  kind: 'shell';
  /** A line for the shell, or the words of one command. */
  command: string | string[];
  /** The shell's folder when the line began, where the host records it. */
  cwd?: string;
}
