import { isContainer } from '../../episode/paths.ts';
import type { Project } from '../../episode/project.ts';
import type { Rule } from '../../store/forgotten.ts';
import { loadProjects } from '../../store/projects.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { badInput } from '../../text/error.ts';
import { contentId } from '../../text/hash.ts';
import { absoluteEntry, projectsNamedBy } from '../learning/exclusion.ts';
import { timestamp, type Workspace } from '../workspace.ts';
import type { ForgetOptions } from './api.ts';

export interface Selection {
  isEverything: boolean;
  /** They keep out what has not been imported yet. */
  rules: Rule[];
  /** Whether it takes in what was done in this session and project at this time. */
  holds(session: string, project: string, at: string): boolean;
  /** Whether it takes in what has no session: something of this project, from this time. */
  spans(project: string, at: string): boolean;
  /** Whether it may take in an episode that retention erased, and a skill here still quotes. */
  mayCover(project: string): boolean;
}

const DAY = /^\d{4}-\d\d-\d\d$/;
const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d/;

export async function selectionOf(
  workspace: Workspace,
  { session, project, before: typed, everything = false }: ForgetOptions,
): Promise<Selection> {
  const given = [session, project, typed].filter((part) => part !== undefined);
  const isClear = everything ? given.length === 0 : given.length > 0;
  // A variable that was left empty must not widen what is erased.
  if (!isClear || given.some((part) => part.trim() === '')) {
    throw badInput('Name a session, a project or a day, or else everything.');
  }
  const all = await loadProjects(workspace.store);
  const projects = project === undefined ? undefined : namedBy(workspace, project, all);
  const before = typed === undefined ? undefined : timeOf(typed);
  const isIn = (id: string) => projects?.some((it) => it.id === id) ?? true;
  const isInSpan = (id: string, at: string) => isIn(id) && (!before || at < before);
  // An application's own id is stored as its hash.
  const sessions = session ? [session, contentId(session)] : undefined;
  const holds: Selection['holds'] = (its, id, at) =>
    isInSpan(id, at) && (sessions?.includes(its) ?? true);

  // A session stays forgotten as it grows. Any other work from now on is learned as ever.
  const now = timestamp(workspace);
  const endsNow = !session && !(before && before < now);
  const rule = { before: endsNow ? now : before };
  const ruleFor = (it: Project) => ({ ...rule, project: it.id, places: placesOf(it, all) });
  const rules = projects ? projects.map(ruleFor) : [rule];
  return {
    isEverything: everything,
    rules: sessions?.flatMap((session) => rules.map((it) => ({ session, ...it }))) ?? rules,
    holds,
    spans: (id, at) => !session && isInSpan(id, at),
    mayCover: (id) => !session && (id === NO_PROJECT || isIn(id)),
  };
}

/** Its remotes, and those of its folders in which no other project lies. */
function placesOf({ id, folders, remotes }: Project, all: Project[]): string[] {
  const others = all.filter((other) => other.id !== id).flatMap((other) => other.folders);
  const isItsOwn = (folder: string) =>
    !isContainer(folder) && !others.some((other) => `${other}/`.startsWith(`${folder}/`));
  return [...remotes, ...folders.filter(isItsOwn)];
}

function namedBy({ userHome }: Workspace, entry: string, projects: Project[]): Project[] {
  const named = projectsNamedBy(absoluteEntry(entry, userHome), projects);
  if (named.length > 0) return named;
  throw badInput(`No project has the name or folder ${JSON.stringify(entry)}.`);
}

/** A day begins at the machine's own midnight. */
function timeOf(typed: string): string {
  const text = DAY.test(typed) ? `${typed}T00:00` : typed;
  const day = text.slice(0, 10);
  // February 31 would be read as a day in March.
  const isReal = TIME.test(text) && new Date(day).toJSON()?.startsWith(day);
  const time = isReal && new Date(text).toJSON();
  if (time) return time;
  throw badInput(`${JSON.stringify(typed)} is no day like 2026-03-01.`);
}
