import type { PlacedEpisode } from '../../store/episodes.ts';
import type { Rule } from '../../store/forgotten.ts';
import { loadProjects } from '../../store/projects.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { WontedError } from '../../text/error.ts';
import { absoluteEntry, projectsNamedBy } from '../exclusion.ts';
import { timestamp, type Workspace } from '../workspace.ts';
import type { ForgetOptions } from './api.ts';

export interface Selection {
  isEverything: boolean;
  /** They keep out what has not been imported yet. */
  rules: Rule[];
  covers(placed: PlacedEpisode & { at: string }): boolean;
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
  // A variable that was left empty must not widen what is erased.
  if (given.some((part) => part.trim() === '') || everything === given.length > 0) {
    throw new WontedError('bad-input', 'Name a session, a project or a day, or else everything.');
  }
  const projects = project === undefined ? undefined : await idsNamedBy(workspace, project);
  const before = typed === undefined ? undefined : timeOf(typed);
  const isIn = (id: string) => projects?.includes(id) ?? true;
  const isInSpan = (id: string, at: string) => isIn(id) && (!before || at < before);

  // A session stays forgotten as it grows. Any other work from now on is learned as ever.
  const [until] = [before, session ? undefined : timestamp(workspace)].filter(Boolean).sort();
  return {
    isEverything: everything,
    rules: (projects ?? [undefined]).map((id) => ({ session, project: id, before: until })),
    covers: ({ episode, project, at }) =>
      isInSpan(project, at) && (!session || episode.session === session),
    spans: (id, at) => !session && isInSpan(id, at),
    mayCover: (id) => !session && (id === NO_PROJECT || isIn(id)),
  };
}

async function idsNamedBy({ store, userHome }: Workspace, entry: string): Promise<string[]> {
  const named = projectsNamedBy(absoluteEntry(entry, userHome), await loadProjects(store));
  if (named.length > 0) return named.map(({ id }) => id);
  throw new WontedError('bad-input', `No project has the name or folder ${JSON.stringify(entry)}.`);
}

/** A day begins at the machine's own midnight. */
function timeOf(typed: string): string {
  const text = DAY.test(typed) ? `${typed}T00:00` : typed;
  const day = text.slice(0, 10);
  // February 31 would be read as a day in March.
  const isReal = TIME.test(text) && new Date(day).toJSON()?.startsWith(day);
  const time = isReal && new Date(text).toJSON();
  if (time) return time;
  throw new WontedError('bad-input', `${JSON.stringify(typed)} is no day like 2026-03-01.`);
}
