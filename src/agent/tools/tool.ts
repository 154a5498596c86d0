import type { Approval, TaskReport } from '../../library/api/agent.ts';
import type { Workspace } from '../../library/workspace.ts';

/** The loop calls a tool itself, so that it can save the call before and the result after. */
export interface AgentTool {
  name: string;
  description: string;
  /** The JSON Schema of its input. */
  schema: Record<string, unknown>;
  /** It changes nothing, so a call that a crash cut short can be made again. */
  isRepeatable: boolean;
  /** It puts the real value back, where its input holds the mark of a secret. */
  keepsSecrets?: boolean;
  /** Checks its input. What it throws reaches the model as a failed result. */
  call(input: unknown, signal: AbortSignal): Promise<string>;
}

/** What the tools of one session work with. */
export interface Surroundings {
  /** The owner's library. The agent's own workspace is `cwd`. */
  workspace: Workspace;
  exclusions(): string[];
  cwd: string;
  /** Holds the files of this session. */
  sessionFolder: string;
  approve(request: Approval): Promise<boolean>;
}

/** Tools that belong together, with what the model must be told to use them. */
export interface Toolbox {
  tools: AgentTool[];
  /** Its part of the system prompt. It stays the same all through a call, for the prompt cache. */
  instructions?: string;
  /** Ends the system prompt. It is read anew after each compression. */
  reminder?(): string | undefined;
  /** What could not be opened, for the user to know. */
  problems?: string[];
  /** The skills that its tools have used and written since it was last asked. */
  takeSkills?(): TaskReport['skills'];
  close?(): Promise<void>;
}

/** `task` is the session's first. */
export type OpenToolbox = (surroundings: Surroundings, task: string) => Promise<Toolbox>;
