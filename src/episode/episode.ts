import type { Document } from './outline/document.ts';

/** One request typed by a person, and everything up to the next. All its text is redacted. */
export interface Episode {
  /** Made from content, so a fork or a second import of the same work has the same id. */
  id: string;
  host: string;
  /** A subagent's work carries the session of its parent. */
  session: string;
  /** Orders the episodes of one session. */
  position: number;
  /** ISO time. Plain message logs have none. */
  at?: string;
  /** Where the session was started. Plain message logs have none. */
  workplace?: Workplace;
  /** Whose work it is, as an id for `forUser`, where a host serves more than the local person. */
  user?: string;
  start: Start;
  /** What the person typed. Empty after a plan or a delegation, whose text a model wrote. */
  request: string;
  calls: Call[];
  /** The start of the agent's last message. */
  reply: string;
  /** The outline of the document that it delivered, as its reply or as a file. */
  document?: Document;
  /** What the person said when they refused a call or put the work right. */
  correction?: string;
  /** What the person changed by hand in the files that the agent wrote. */
  rewrites?: Rewrite[];
  outcome: Outcome;
  /** What the model read anew and wrote, where the host records it. Cached input is left out. */
  tokens?: number;
  /** Files that were open in the editor, read or edited. */
  files: string[];
  /** Skills that were offered, loaded or run. The work is no evidence for them. */
  guidedBy: string[];
}

/** How an episode began: `command` is a typed slash command, whose arguments are the request. */
export type Start = 'typed' | 'command' | 'plan' | 'delegation';

export type Outcome = 'accepted' | 'corrected' | 'rejected' | 'failed' | 'silent';

/** The agent's lines that a file lost, and the lines that it gained. Both are bounded. */
export interface Rewrite {
  path: string;
  before: string;
  after: string;
  /** The outline of the whole file afterwards, if it is a document. */
  document?: Document;
}

export interface Workplace {
  folder: string;
  /** The repository's remote as `host/path`, where the history or the disk gives it. */
  remote?: string;
}

/** One tool call. A shell line is one call with an action for each of its commands. */
export interface Call {
  actions: Action[];
  status: Status;
  /** A bounded excerpt: the start and the end of a long output, parted by a line with `…`. */
  output: string;
}

/**
 * `ok` is only the host's word: a pipe can hide a failure. `unknown` has no verdict.
 * A call that the user `refused`, or that the host `blocked` by a guard of its own, never ran.
 */
export type Status = 'ok' | 'failed' | 'unknown' | 'refused' | 'blocked';

export const hasRun = ({ status }: Call) => status !== 'refused' && status !== 'blocked';
export const ranWithoutFailing = ({ status }: Call) => status === 'ok' || status === 'unknown';

/** Paths are relative to the workplace when inside it, and start with `~` when in a home folder. */
export type Action = ShellAction | FileAction | SkillAction | ToolAction;

export interface ShellAction {
  kind: 'shell';
  /** The program and its arguments, unquoted, each bounded. A quoted heredoc is its text. */
  words: string[];
  /** Where it ran, if not in the workplace itself. A `cd` is no action of its own. */
  folder?: string;
  /** Leading `NAME=value` assignments. */
  env?: string[];
  /** It reads the output of the command before it. */
  piped?: true;
}

export interface FileAction {
  kind: 'read' | 'edit' | 'create';
  /** A search has none. */
  path?: string;
}

/** A skill or slash command, typed by the person or loaded by the agent. */
export interface SkillAction {
  kind: 'skill';
  name: string;
  args: string;
}

/** Any other tool, under its own name. */
export interface ToolAction {
  kind: 'tool';
  name: string;
  args: Record<string, unknown>;
  /** Built into the host and of use in any task, like a web search or a subagent. */
  general?: true;
}

/** A subagent that the person defined is a tool whose name starts with this. */
export const SUBAGENT = 'subagent:';

/** The host of an episode in which Wonted itself ran a procedure. */
export const RUNNER = 'wonted';
/** That of Wonted's own agent. */
export const AGENT = 'wonted-agent';

/** It comes from a chat export, and not from an agent. */
export const isChat = ({ host }: Episode) => host === 'chatgpt' || host === 'claude-chat';
