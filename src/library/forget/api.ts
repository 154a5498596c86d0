export interface Forgetting {
  /** Erases episodes, and all text that was taken from them. It cannot be undone. */
  forget(options: ForgetOptions): Promise<ForgetReport>;
  /** All that is stored of this owner, by table. It is private, and not for sharing. */
  exportAll(): Promise<Record<string, Record<string, unknown>[]>>;
}

/** Give at least one of the first four. Of several, each must hold. */
export interface ForgetOptions {
  /** A host's id for it, or the one that an application gave its conversation. */
  session?: string;
  /** By its name, or a folder in or above it. */
  project?: string;
  /** A day like `2026-03-01`, or an ISO time. */
  before?: string;
  /** All of this owner, with the skills that they added or wrote. */
  everything?: boolean;
  /** Is shown what would go, and can decline. */
  confirm?: (plan: ForgetReport) => boolean | Promise<boolean>;
}

export interface ForgetReport {
  applied: boolean;
  episodes: number;
  sessions: number;
  projects: string[];
  skills: ForgottenSkill[];
  notes: ForgottenNote[];
  /** The texts that the agent had remembered for a project. */
  lessons: string[];
  /** How many of the agent's own sessions lose their full history. */
  conversations: number;
  /** The names of the curator's training runs that go, each with its adapter. */
  training: string[];
  /** What goes of all that `repair` set aside, by its paths within the home. */
  setAside: string[];
  /** How many verdicts lose their text. */
  feedback: number;
  /** The keys that the profile loses. */
  profile: string[];
}

export interface ForgottenNote {
  skill: string;
  text: string;
  /** The user wrote it. */
  isOwn: boolean;
  /** It shares a rare word, is of that project or time, or goes unless its skill is made again. */
  cause: 'word' | 'work' | 'skill';
}

/** It loses all of its versions. */
export interface ForgottenSkill {
  name: string;
  /** The user has worked on it, so their part stays. */
  isPartlyKept: boolean;
  /** Once applied: the name under which it is there again, if it is. */
  successor?: string;
}
