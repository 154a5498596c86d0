export interface TaskOptions {
  /** The workspace. The default is the folder of the process, or the one that a session had. */
  cwd?: string;
  /** The id of a session to go on with, or `true` for the latest one in this folder. */
  resume?: string | true;
  /** `provider:model`, in place of the one that is set. */
  model?: string;
  limits?: Partial<TaskLimits>;
  /** Without it, all that needs approval is refused. The signal withdraws the question. */
  approve?(request: Approval, signal: AbortSignal): boolean | Promise<boolean>;
  onEvent?(event: TaskEvent): void;
  /** Stops the task where it is. It can be resumed. */
  signal?: AbortSignal;
}

/** Each holds for one call, so a resumed session starts afresh. */
export interface TaskLimits {
  steps: number;
  /** Sent and received, over all steps. Ten from the provider's cache count as one. */
  tokens: number;
  seconds: number;
  /** The size past which the conversation is compressed. */
  contextTokens: number;
}

/** Something that the agent may do only with the user's word. */
export interface Approval {
  need: 'outside' | 'network' | 'delete' | 'tool';
  /** The real target: a path, a command, or a call with its arguments. */
  target: string;
}

export type TaskEvent =
  | { type: 'session'; id: string }
  /** Some tools could not be opened. The task goes on without them. */
  | { type: 'problem'; text: string }
  | { type: 'text'; text: string }
  /** The reply broke off, and is asked for again. Its text so far is void. */
  | { type: 'retry'; cause: string }
  | { type: 'call'; id: string; tool: string; input: unknown }
  | { type: 'result'; id: string; tool: string; output: string; failed: boolean }
  | { type: 'compressed'; from: number; to: number };

export interface TaskReport {
  session: string;
  /** `done` says that the model has given its answer, not that the answer is right. */
  status: 'done' | 'limit' | 'interrupted';
  /** For a `limit`, which one. */
  reason?: 'steps' | 'tokens' | 'seconds' | 'output' | 'stuck';
  answer: string;
  steps: number;
  tokens: number;
  /** Those of `tokens` that came from the provider's cache. */
  cachedTokens: number;
  seconds: number;
  /** By name. */
  skills: { used: string[]; written: string[] };
}

/** One conversation with the agent. */
export interface TaskSession {
  id: string;
  cwd: string;
  /** The id of its project. */
  project: string;
  /** The start of its first task. */
  task: string;
  startedAt: string;
  /** When it was last worked on. */
  usedAt: string;
  turns: SessionTurn[];
  /** Its project is excluded, so it is erased once no process holds it. */
  isExcluded?: boolean;
  /** Why its record cannot be read. Then only its id and when it was last written are known. */
  damage?: string;
}

/** One stretch of work: on a new task, or on one that had stopped. */
export interface SessionTurn {
  at: string;
  /** The number of the conversation's last node before it. */
  after: number;
  hasTask: boolean;
  tokens: number;
  /** None while it runs, and after a crash or a failure of the model. */
  status?: TaskReport['status'];
}

/** One entry of a session's full history. */
export interface TranscriptNode {
  id: number;
  /** An original message, or what took the place of some in the model's context. */
  kind: 'message' | 'summary' | 'span' | 'excerpt';
  replaces: number[];
  role: string;
  text: string;
}

/** A session that stays open between tasks, with its tools. The limits hold for each task. */
export interface Chat {
  /** An empty task goes on with what was stopped. */
  send(task: string, signal?: AbortSignal): Promise<TaskReport>;
  close(): Promise<void>;
}

export interface Tasks {
  /** Has Wonted's own agent do a task. With `resume`, the task may be empty. */
  agent(task: string, options?: TaskOptions): Promise<TaskReport>;
  chat(options?: Omit<TaskOptions, 'signal'>): Promise<Chat>;
  /** The agent's sessions, the latest first. */
  sessions(): Promise<TaskSession[]>;
  /** All that was said and done in a session. The default is the latest one in this folder. */
  transcript(id?: string): Promise<TranscriptNode[]>;
}
