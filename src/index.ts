export type {
  Approval,
  Chat,
  SessionTurn,
  TaskEvent,
  TaskLimits,
  TaskOptions,
  TaskReport,
  TaskSession,
  TranscriptNode,
} from './library/api/agent.ts';
export type {
  BatchReport,
  CallReport,
  CurateOptions,
  CurationReport,
} from './library/api/curator.ts';
export type {
  CheckReport,
  Condition,
  Estimate,
  EvalOptions,
  EvalProgress,
  EvalReport,
  SuiteOptions,
} from './library/api/eval.ts';
export type { JobKind, JobReport, Jobs, WorkerOptions } from './library/api/jobs.ts';
export type { ConversationOptions, ConversationSkills } from './library/api/middleware.ts';
export type {
  Consent,
  PlannedStep,
  Questions,
  RunOptions,
  RunReport,
  StepReport,
  Target,
  Tool,
} from './library/api/run.ts';
export type {
  Keeper,
  TrainingOptions,
  TrainingProgress,
  TrainingReport,
  TrainingRun,
  TrainingSettings,
  TrainingStep,
} from './library/api/training.ts';
export type { Config, Library, Setting, Wonted } from './library/api.ts';
export type { DoctorReport, Finding } from './library/doctor/report.ts';
export type {
  Edit,
  EditPreview,
  EditResult,
  FormStep,
  GateVerdict,
  ProcedureForm,
  SkillSource,
} from './library/editing/api.ts';
export type {
  Background,
  LoggedOffer,
  PastEpisode,
  Question,
  Silence,
  SkillLinks,
} from './library/explaining/api.ts';
export type {
  AgentLibrary,
  AgentOptions,
  NewSkill,
  SkillChange,
  SkillReading,
  WriteResult,
} from './library/for-agents/api.ts';
export type {
  ForgetOptions,
  ForgetReport,
  ForgottenNote,
  ForgottenSkill,
} from './library/forget/api.ts';
export type {
  FileChange,
  HostChanges,
  SetupOptions,
  SetupReport,
} from './library/install/report.ts';
export type { MoveReport } from './library/moving/api.ts';
export type { Profile, ProfileEntry, ProfileOptions } from './library/profile/api.ts';
export type { RepairReport } from './library/repair/api.ts';
export type {
  AddReport,
  Change,
  EvidenceSummary,
  LearnReport,
  LineSource,
  Note,
  NoteReceipt,
  Pending,
  Problem,
  ProjectSummary,
  RecordReport,
  SkillDetail,
  TestResult,
  TickReport,
  UnattendedRun,
} from './library/reports.ts';
export type {
  Conversation,
  DecideOptions,
  FeedbackDetails,
  FeedbackVerdict,
  LearnOptions,
  NoteOptions,
  Progress,
  RecallOptions,
} from './library/requests.ts';
export type { ExportOptions, ExportReport, RulesReport } from './library/sharing/api.ts';
export type { Comparison, Contrast, SkillStats } from './library/stats/api.ts';
export type { ActiveDay, Overview, Savings, SkillPage, SkillQuery } from './library/survey/api.ts';
export type {
  LessonOptions,
  LessonPreview,
  TeachOptions,
  TeachPreview,
  TeachResult,
} from './library/teach/api.ts';
export type {
  Arrival,
  ShareOptions,
  SharePlan,
  ShareReport,
  SyncOptions,
  SyncReport,
  Team,
  TeamChange,
  TeamSkill,
  TeamStatus,
} from './library/team/api.ts';
export type { Role, Token, Tokens } from './library/tokens/api.ts';
export type { Advice, Health, MergeAdvice, TidyOptions, TidyReport } from './library/upkeep/api.ts';
export type { LoggedVersion, UndoOptions, UndoReport } from './library/versions/api.ts';
export type { Decision, Explanation, Match, Recall } from './recall/answer.ts';
export type { Parameter } from './skill/procedure.ts';
export type { Kind, Skill, State } from './skill/skill.ts';
export { type ErrorCode, WontedError } from './text/error.ts';
export { move, type OpenOptions, open, repair } from './wonted.ts';
