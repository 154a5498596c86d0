import { contentId } from '../text/hash.ts';
import { rowsOf } from './erasure.ts';
import { type Store, upsert } from './store.ts';

/** Ends the stamp of a file whose content could not be read. */
export const FAILED = ' failed';

/** How far a history file has been read. */
export interface Bookmark {
  path: string;
  /** Its size and time of change, from before it was read. */
  stamp: string;
  /** Where the reader goes on. Without one it starts from the top. */
  cursor?: string;
  /** Excluded projects whose episodes were passed over. */
  skippedProjects: string[];
}

/** Returns a look-up by a file's path. */
export async function loadBookmarks(store: Store) {
  const rows = new Map((await rowsOf(store, 'history_files')).map((row) => [row.id, row]));
  return (path: string): Bookmark | undefined => {
    const row = rows.get(contentId(path));
    if (!row) return undefined;
    const skippedProjects = JSON.parse(row.skipped_projects);
    return { path, stamp: row.stamp, cursor: row.cursor ?? undefined, skippedProjects };
  };
}

export async function saveBookmarks(store: Store, bookmarks: Bookmark[]): Promise<void> {
  const rows = bookmarks.map((bookmark) => ({
    id: contentId(bookmark.path),
    stamp: bookmark.stamp,
    cursor: bookmark.cursor ?? null,
    skipped_projects: JSON.stringify(bookmark.skippedProjects),
  }));
  await upsert(store, 'history_files', 'id', rows);
}

/** Such a file is read from the top when it next changes. */
export async function dropCursors(store: Store, goes: (cursor: string) => boolean): Promise<void> {
  const rows = (await rowsOf(store, 'history_files'))
    .filter(({ cursor }) => cursor && goes(cursor))
    .map(({ owner: _, ...row }) => ({ ...row, cursor: null }));
  await upsert(store, 'history_files', 'id', rows);
}
