// These types spell out the little that Wonted needs of the AI SDK's own. So they resolve where
// `ai` is not installed, and fit the application's copy of it.

export interface ConversationOptions {
  /** The id of the end user, as for `forUser`. */
  user: string;
  /** The same in every turn of this conversation, and in no other of this user. */
  id: string;
  /** Whether a new conversation first learns from those before it. The default is true. */
  learn?: boolean;
  /** Told of each failure in Wonted. The default is a process warning. */
  onError?: (error: unknown) => void;
}

/** Wonted's part in one conversation of an application. It holds no state of its own. */
export interface ConversationSkills {
  /** For `wrapLanguageModel`. It recalls skills into the prompt, and records the work. */
  middleware: Middleware;
  tools: { search_skills: SkillTool; read_skill: SkillTool };
  /** Says whether the latest turn did what the user wanted. */
  report(outcome: { success: boolean }): Promise<void>;
}

export interface Middleware {
  specificationVersion: 'v3';
  transformParams<Params extends ModelCall>(options: { params: Params }): Promise<Params>;
  wrapGenerate<Result extends { content: Part[] }>(options: {
    params: ModelCall;
    doGenerate(): PromiseLike<Result>;
  }): Promise<Result>;
  wrapStream<Result extends { stream: ReadableStream<Part> }>(options: {
    params: ModelCall;
    doStream(): PromiseLike<Result>;
  }): Promise<Result>;
}

export interface ModelCall {
  prompt: Message[];
}

export interface Message {
  role: string;
  content: string | Part[];
}

/** A part of a message, of a model's answer or of its stream. */
export interface Part {
  type: string;
  text?: string;
  delta?: string;
  toolCallId?: string;
  toolName?: string;
  input?: unknown;
  output?: unknown;
  /** The output of a tool that the provider ran. */
  result?: unknown;
  isError?: boolean;
}

export interface SkillTool {
  description: string;
  /** A Standard Schema that is also a Standard JSON Schema. */
  inputSchema: {
    '~standard': {
      version: 1;
      vendor: string;
      validate(value: unknown): { value: unknown };
      jsonSchema: Record<'input' | 'output', () => Record<string, unknown>>;
    };
  };
  execute(input: unknown): Promise<string>;
}
