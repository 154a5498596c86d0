import type { Recall } from '../recall/answer.ts';
import type { Skill } from '../skill/skill.ts';
import type { Tasks } from './api/agent.ts';
import type { Curator } from './api/curator.ts';
import type { Evaluation } from './api/eval.ts';
import type { Jobs } from './api/jobs.ts';
import type { ConversationOptions, ConversationSkills } from './api/middleware.ts';
import type { RunOptions, RunReport } from './api/run.ts';
import type { Training } from './api/training.ts';
import type { DoctorReport } from './doctor/report.ts';
import type { Editing } from './editing/api.ts';
import type { Explaining } from './explaining/api.ts';
import type { AgentLibrary, AgentOptions } from './for-agents/api.ts';
import type { Forgetting } from './forget/api.ts';
import type { SetupOptions, SetupReport } from './install/report.ts';
import type { Profile } from './profile/api.ts';
import type {
  AddReport,
  LearnReport,
  NoteReceipt,
  Pending,
  RecordReport,
  SkillDetail,
  TestResult,
  TickReport,
} from './reports.ts';
import type {
  Conversation,
  DecideOptions,
  FeedbackDetails,
  FeedbackVerdict,
  LearnOptions,
  NoteOptions,
  RecallOptions,
} from './requests.ts';
import type { Sharing } from './sharing/api.ts';
import type { SkillStats } from './stats/api.ts';
import type { Survey } from './survey/api.ts';
import type { LessonOptions, LessonPreview, TeachOptions, TeachResult } from './teach/api.ts';
import type { Team } from './team/api.ts';
import type { Tokens } from './tokens/api.ts';
import type { Upkeep } from './upkeep/api.ts';
import type { Versions } from './versions/api.ts';

// Each feature's types are in its folder's `api.ts`. `api/` has those of the calls that higher
// layers implement: the runner, the agent, the curator and the jobs.

/** An open home. Its own calls are those of the person who runs it. */
export interface Wonted extends Library, Evaluation, AsyncDisposable {
  home: string;
  config: Config;
  jobs: Jobs;
  team: Team;
  tokens: Tokens;
  curator: Curator & Training;
  /** Sets up hooks, the MCP server and skill folders in the user's agents. */
  install(options?: SetupOptions): Promise<SetupReport>;
  uninstall(options?: SetupOptions): Promise<SetupReport>;
  /** Tries the whole chain in each agent that is set up. It changes nothing. */
  doctor(): Promise<DoctorReport>;
  /** The background `learn`: where it can, it reads only the turns that the hooks saw end. */
  catchUp(): Promise<Pick<LearnReport, 'episodes' | 'changes' | 'problems'>>;
  /** Asks, by a notification, about each skill whose time has come. */
  tick(): Promise<TickReport>;
  /** A number that changes when another process writes to this home. */
  revision(): Promise<number>;
  /** The same calls for one end user of an application, who sees nothing of any other. */
  forUser(id: string): Library;
  /** The library whose active skills every user has beneath their own. */
  forTeam(): Library;
  /** AI SDK middleware and tools for one conversation of one end user. */
  forConversation(options: ConversationOptions): Promise<ConversationSkills>;
  close(): Promise<void>;
}

/** One owner's episodes and skills. */
export interface Library
  extends Editing,
    Survey,
    Explaining,
    Upkeep,
    Versions,
    Sharing,
    Forgetting,
    Tasks {
  learn(options?: LearnOptions): Promise<LearnReport>;
  record(conversation: Conversation): Promise<RecordReport>;
  /** The text may be empty where a file, an example or the last episode says it all. */
  teach(text: string, options?: TeachOptions): Promise<TeachResult>;
  /** What `teach` would make of it by rule. It stores nothing, and calls no model. */
  previewLesson(text: string, options?: LessonOptions): Promise<LessonPreview>;
  add(paths: string[]): Promise<AddReport>;
  list(): Promise<Skill[]>;
  show(name: string): Promise<SkillDetail>;
  recall(request: string, options?: RecallOptions): Promise<Recall>;
  feedback(name: string, verdict: FeedbackVerdict, details?: FeedbackDetails): Promise<Skill>;
  note(name: string, text: string, options?: NoteOptions): Promise<NoteReceipt>;
  test(name: string): Promise<TestResult>;
  /** Runs the procedure of the skill that has this name, or that fits this request. */
  run(nameOrRequest: string, options?: RunOptions): Promise<RunReport>;
  /** Takes back all that a skill was allowed in runs. */
  revoke(name: string): Promise<Skill>;
  /** The calls that an agent may make from one folder. Its writes are proposals. */
  forAgent(options: AgentOptions): Promise<AgentLibrary>;
  profile: Profile;
  curator: Curator;
  /** Whether each skill helps, or this one. */
  stats(name?: string): Promise<SkillStats[]>;
  review(): Promise<Pending[]>;
  approve(name: string, options?: DecideOptions): Promise<Skill>;
  dismiss(name: string, options?: DecideOptions): Promise<Skill>;
}

export interface Config {
  list(): Promise<Setting[]>;
  get(key: string): Promise<Setting>;
  /** Takes the value as it is typed: a list is separated by commas. */
  set(key: string, text: string): Promise<Setting>;
  unset(key: string): Promise<Setting>;
}

export interface Setting {
  key: string;
  value: boolean | number | string | string[];
  isDefault: boolean;
  /** The environment variable that gives the value, and outweighs the file. */
  variable?: string;
  about: string;
}
