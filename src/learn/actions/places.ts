import { type Episode, ranWithoutFailing } from '../../episode/episode.ts';
import { ROUTINE_BAR } from '../evidence.ts';
import { baseName } from './command.ts';
import { DATA_FILE, PROSE_FILE } from './conventions.ts';

const OUTSIDE_PROJECT = /^([/~$%]|[a-z]:|\.\.)/i;

export const keyOfPlace = (place: string) => `edit ${place}`;
export const placeOfKey = (key: string) => key.slice('edit '.length);

/** The last part of an edit's key, without its extension: `CHANGELOG` or `migrations`. */
export const placeName = (key: string) =>
  baseName(placeOfKey(key).replace(/\/$/, '')).replace(/(?<=.)\.\w+$/, '');

const isInProject = (path: string) => !OUTSIDE_PROJECT.test(path);

/** A folder of the project, and not of a passing worktree inside it. */
export const isSteadyFolder = (path: string) => isInProject(path) && !/worktree/.test(path);

/** The project's files that an episode edited or created. */
export function editedPaths({ calls }: Episode): string[] {
  return calls.filter(ranWithoutFailing).flatMap(({ actions }) =>
    actions.flatMap((action) => {
      const isEdit = action.kind === 'edit' || action.kind === 'create';
      return isEdit && action.path && isInProject(action.path) ? action.path : [];
    }),
  );
}

export const isCode = (path: string) => !PROSE_FILE.test(path) && !DATA_FILE.test(path);

/** The folders above a file, nearest first, each with its closing slash. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1)).reverse();
}

/**
 * Returns the place that an edit belongs to: the file, if the project keeps coming back to it,
 * or else the nearest folder that it keeps coming back to. Code has none: editing it is the work.
 */
export function placeFinder(episodes: readonly Episode[]): (path: string) => string | undefined {
  const sessions = new Map<string, Set<string>>();
  for (const episode of episodes) {
    for (const path of editedPaths(episode)) {
      if (isCode(path)) continue;
      for (const place of [path, ...foldersOf(path)]) {
        sessions.set(place, (sessions.get(place) ?? new Set()).add(episode.session));
      }
    }
  }
  const seenIn = (least: number) => (place: string) => (sessions.get(place)?.size ?? 0) >= least;
  return (path) => {
    if (!sessions.has(path)) return undefined;
    const places = [path, ...foldersOf(path)];
    return places.find(seenIn(ROUTINE_BAR.episodes)) ?? places.find(seenIn(ROUTINE_BAR.sessions));
  };
}
