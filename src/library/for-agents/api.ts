import type { Recall } from '../../recall/answer.ts';
import type { TestReport } from '../../skill/code.ts';
import type { Skill } from '../../skill/skill.ts';
import type { Note } from '../reports.ts';
import type { FeedbackDetails, FeedbackVerdict } from '../requests.ts';
import type { TeachOptions, TeachResult } from '../teach/api.ts';

export interface AgentOptions {
  /** Where the agent works. It sees the global skills, and those of that project. */
  cwd?: string;
  /** For whom it writes, in a library that several share. Each version's reason names them. */
  author?: string;
  /** Calls off a write while its tests run. */
  signal?: AbortSignal;
}

/** The library as an agent may use it. */
export interface AgentLibrary {
  search(request: string): Promise<Recall>;
  /** Without a version, the one in use. The notes that bear on the `request` come first. */
  read(name: string, version?: number, request?: string): Promise<SkillReading>;
  readFile(name: string, path: string, version?: number): Promise<string>;
  create(skill: NewSkill): Promise<WriteResult>;
  update(change: SkillChange): Promise<WriteResult>;
  /** Passes on what the user asked to have remembered. It waits for their review. */
  teach(
    text: string,
    options?: Pick<TeachOptions, 'last' | 'name' | 'global'>,
  ): Promise<TeachResult>;
  note(name: string, text: string): Promise<Skill>;
  feedback(name: string, verdict: FeedbackVerdict, details?: FeedbackDetails): Promise<Skill>;
}

export interface SkillReading extends Skill {
  /** What an update must be based on. It is above `version` while an update waits for review. */
  latestVersion: number;
  /** Why it, or its latest version, waits for review. */
  reasons: string[];
  tests: TestReport['status'];
  /** Only the user may start it. */
  isManual: boolean;
  text: string;
  files: string[];
  notes: Note[];
}

export interface TextFile {
  path: string;
  content: string;
}

export interface NewSkill {
  name: string;
  description: string;
  /** The Markdown of its `SKILL.md`, without front matter. */
  instructions: string;
  files?: TextFile[];
  /** For every project, which needs the user's approval. */
  global?: boolean;
}

/** What it does not name stays as it is. */
export interface SkillChange extends Partial<Omit<NewSkill, 'global'>> {
  name: string;
  basedOn: number;
  reason: string;
  remove?: string[];
}

/** The gate's verdict on a write. */
export interface WriteResult {
  decision: 'admit' | 'hold' | 'refuse';
  reasons: string[];
  /** The skill as it now stands. A new one that was refused has none. */
  skill?: Skill;
  /** What the next update must be based on. */
  latestVersion?: number;
  /** What is refused is not tested. */
  tests?: TestReport;
  /** For an update that is based on an older version: the files that have changed since. */
  conflicts?: string[];
}
