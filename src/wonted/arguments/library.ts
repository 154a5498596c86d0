import type { CurateOptions } from '../../library/api/curator.ts';
import type { Library } from '../../library/api.ts';
import type { AgentLibrary, AgentOptions } from '../../library/for-agents/api.ts';
import type { ForgetOptions } from '../../library/forget/api.ts';
import type { Profile, ProfileOptions } from '../../library/profile/api.ts';
import type { DecideOptions, LearnOptions, RecallOptions } from '../../library/requests.ts';
import type { ExportOptions } from '../../library/sharing/api.ts';
import type { SkillQuery } from '../../library/survey/api.ts';
import type { LessonOptions } from '../../library/teach/api.ts';
import type { TidyOptions } from '../../library/upkeep/api.ts';
import type { UndoOptions } from '../../library/versions/api.ts';
import { checked, type Signatures } from './checked.ts';
import {
  anyObject,
  boolean,
  booleanOr,
  callback,
  number,
  object,
  optional,
  options,
  partial,
  signal,
  string,
  strings,
} from './checks.ts';
import {
  edit,
  feedback,
  form,
  newSkill,
  place,
  runOptions,
  skillChange,
  taskOptions,
  teachOptions,
} from './shapes.ts';

const byName = { name: string };
const decision = { name: string, options: options<DecideOptions>({ revision: string }) };
const note = { name: string, text: string };

const LIBRARY: Signatures<Library> = {
  learn: {
    options: options<LearnOptions>({
      paths: strings,
      exclude: strings,
      chooseProjects: callback,
      onProgress: callback,
    }),
  },
  // Its fields are checked by the reader of message logs.
  record: { conversation: anyObject },
  teach: { text: string, options: teachOptions },
  previewLesson: {
    text: string,
    options: options<LessonOptions>({ ...place, form, name: string }),
  },
  source: byName,
  previewEdit: { name: string, edit },
  edit: { name: string, edit },
  add: { paths: strings },
  show: byName,
  recall: {
    request: string,
    options: options<RecallOptions>({
      ...place,
      files: strings,
      explain: booleanOr('string'),
      dryRun: boolean,
    }),
  },
  feedback,
  note,
  test: byName,
  forAgent: { options: partial<AgentOptions>({ cwd: string, author: string, signal }) },
  agent: { task: optional(string), options: taskOptions },
  chat: { options: taskOptions },
  transcript: { id: optional(string) },
  run: { nameOrRequest: string, options: runOptions },
  revoke: byName,
  graph: { name: optional(string) },
  tidy: { options: options<TidyOptions>({ apply: boolean }) },
  pin: byName,
  unpin: byName,
  archive: byName,
  restore: byName,
  log: byName,
  undo: { name: string, options: options<UndoOptions>({ to: number }) },
  search: {
    query: options<SkillQuery>({
      text: string,
      state: string,
      kind: string,
      project: string,
      health: string,
      page: number,
    }),
  },
  stats: { name: optional(string) },
  export: {
    name: string,
    options: partial<ExportOptions>({
      out: string,
      project: string,
      hosts: strings,
      keep: strings,
    }),
  },
  rules: { options: object({ cwd: string }) },
  forget: {
    options: partial<ForgetOptions>({
      session: string,
      project: string,
      before: string,
      everything: boolean,
      confirm: callback,
    }),
  },
  question: byName,
  background: byName,
  approve: decision,
  dismiss: decision,
};

const profileOptions = options<ProfileOptions>(place);

const PROFILE: Signatures<Profile> = {
  list: { options: profileOptions },
  set: { key: string, value: string, options: profileOptions },
  unset: { key: string, options: profileOptions },
};

const CURATOR = {
  run: { options: options<CurateOptions>({ dryRun: boolean, maxCalls: number, bestOf: number }) },
};

const CHAT = { send: { task: optional(string), signal: optional(signal) } };

const AGENT_LIBRARY: Signatures<AgentLibrary> = {
  search: { request: string },
  read: { name: string, version: optional(number), request: optional(string) },
  readFile: { name: string, path: string, version: optional(number) },
  create: { skill: newSkill },
  update: { change: skillChange },
  teach: { text: string, options: options({ last: boolean, name: string, global: boolean }) },
  note,
  feedback,
};

/** Checks the arguments of a library's calls, and of the calls that those return. */
export function checkedLibrary(library: Library): Library {
  const calls: Library = {
    ...library,
    profile: checked(library.profile, PROFILE, 'profile.'),
    curator: checked(library.curator, CURATOR, 'curator.'),
    chat: async (given) => checked(await library.chat(given), CHAT),
    forAgent: async (given) => checked(await library.forAgent(given), AGENT_LIBRARY),
  };
  return checked(calls, LIBRARY);
}
