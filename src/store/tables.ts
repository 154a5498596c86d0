import type { TestReport } from '../skill/code.ts';
import type { Kind, Origin, State } from '../skill/skill.ts';
import { parseStored } from './stored-json.ts';

/** The tables as the queries see them. Times are ISO text, and lists and objects are JSON text. */
export interface Tables {
  migrations: { name: string };
  projects: ProjectRow;
  history_files: HistoryFileRow;
  episodes: EpisodeRow;
  judgements: { owner: string; episode: string; basis: string; body: string };
  unmined: { owner: string; project: string };
  curated: { owner: string; episode: string };
  curator_calls: CuratorCallRow;
  skills: SkillRow;
  revisions: RevisionRow;
  versions: VersionRow;
  files: FileRow;
  proposals: ProposalRow;
  events: EventRow;
  offers: OfferRow;
  notes: NoteRow;
  profile: ProfileRow;
  permits: PermitRow;
  tokens: TokenRow;
  model_calls: ModelCallRow;
  daily_tokens: { owner: string; day: string; tokens: number };
  retention: { owner: string; days: number };
  clock: { owner: string; trusted_at: string; jumped_to: string | null };
  trials: TrialRow;
  templates: FileRow & { digest: string; source: string };
  forgotten_rules: { owner: string; id: string; rule: string };
  forgotten_episodes: { owner: string; id: string };
  embeddings: { owner: string; skill: string; model: string; basis: string; vector: Uint8Array };
}

/** Stands in the `project` column for what belongs to no project, so that keys have no nulls. */
export const NO_PROJECT = '';
/** Stands in the `owner` column for what is of all owners. */
export const EVERYONE = '';

type Flag = 0 | 1;
export const flag = (value: boolean | undefined): Flag => (value ? 1 : 0);

export const toJson = (value: unknown) => (value === undefined ? null : JSON.stringify(value));
export const fromJson = <T>(text: string | null): T | undefined =>
  text === null ? undefined : parseStored(text);

export interface ProjectRow {
  owner: string;
  id: string;
  name: string;
  folders: string;
  remotes: string;
  files: string;
  excluded: Flag;
}

interface HistoryFileRow {
  owner: string;
  /** A hash of its path, which may name a project that is to be forgotten. */
  id: string;
  stamp: string;
  cursor: string | null;
  skipped_projects: string;
}

export interface EpisodeRow {
  owner: string;
  id: string;
  project: string;
  session: string;
  position: number;
  calls: number;
  happened_at: string;
  imported_at: string;
  arrival: number;
  body: string;
}

export interface SkillRow {
  owner: string;
  id: string;
  name: string;
  description: string;
  kind: Kind;
  state: State;
  origin: Origin;
  project: string;
  source: string | null;
  source_stamp: string | null;
  habit: string | null;
  evidence: string | null;
  lines: string;
  reasons: string;
  dismissed: Flag;
  version: number;
  last_version: number;
  digest: string;
  held: string | null;
  merged_into: string | null;
  pinned: Flag;
  idle_days: number;
  published: Flag;
  /** The number of the owner's revision in which it was last published. */
  revision?: number | null;
}

interface RevisionRow {
  owner: string;
  series: string;
  build: string;
  built_at: string;
  number: number;
}

export interface VersionRow {
  owner: string;
  skill: string;
  number: number;
  proposal: string;
  origin: Origin;
  digest: string;
  restores: number | null;
  reason: string;
  description: string;
  procedure: string | null;
  evidence: string | null;
  lines: string;
  tests: TestReport['status'];
  created_at: string;
}

export interface FileRow {
  owner: string;
  skill: string;
  version: number;
  path: string;
  content: Uint8Array;
  executable: Flag;
}

interface ProposalRow {
  owner: string;
  id: string;
  skill: string;
  based_on: number | null;
  origin: string;
  action: string;
  reason: string;
  decision: string;
  reasons: string;
  created_at: string;
}

export interface OfferRow {
  owner: string;
  id: string;
  session: string;
  skill: string;
  version: number;
  occasion: string;
  /** The score, in thousandths. */
  per_mille: number;
  offered_at: string;
  settled: Flag;
}

/** The first time in a session that a skill in the experiment was called for. */
interface TrialRow {
  owner: string;
  skill: string;
  session: string;
  withheld: Flag;
  offered_at: string;
}

export interface EventRow {
  owner: string;
  id: string;
  skill: string;
  version: number;
  sequence: number;
  type: string;
  episode?: string | null;
  details: string;
  created_at: string;
}

interface ModelCallRow {
  owner: string;
  id: string;
  /** In UTC, as `YYYY-MM-DD`. */
  day: string;
  model: string;
  purpose: string;
  input_tokens: number;
  output_tokens: number;
}

export interface ProfileRow {
  owner: string;
  project: string;
  key: string;
  value: string;
  origin: string;
  episodes: string;
  updated_at: string;
}

interface PermitRow {
  owner: string;
  id: string;
  skill: string;
  kind: 'version' | 'step' | 'schedule';
  details: string;
  created_at: string;
}

export interface TokenRow {
  owner: string;
  hash: string;
  id: string;
  name: string;
  role: 'member' | 'maintainer' | 'application';
  created_at: string;
}

export interface NoteRow {
  owner: string;
  skill: string;
  id: string;
  sequence: number;
  project: string;
  origin: string;
  text: string;
  created_at: string;
}

interface CuratorCallRow {
  owner: string;
  id: string;
  project: string;
  body: string;
  episodes: string;
  /** The version that it made, if that waited for review. */
  skill: string | null;
  version: number | null;
  /** Null unless it was turned down. */
  reasons: string | null;
  created_at: string;
}
