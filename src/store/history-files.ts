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

export async function loadBookmarks({ db, owner }: Store): Promise<Map<string, Bookmark>> {
  const rows = await db
    .selectFrom('history_files')
    .selectAll()
    .where('owner', '=', owner)
    .execute();
  const bookmarks = rows.map((row) => ({
    path: row.path,
    stamp: row.stamp,
    cursor: row.cursor ?? undefined,
    skippedProjects: JSON.parse(row.skipped_projects),
  }));
  return new Map(bookmarks.map((bookmark) => [bookmark.path, bookmark]));
}

export async function saveBookmarks(store: Store, bookmarks: Bookmark[]): Promise<void> {
  const rows = bookmarks.map((bookmark) => ({
    path: bookmark.path,
    stamp: bookmark.stamp,
    cursor: bookmark.cursor ?? null,
    skipped_projects: JSON.stringify(bookmark.skippedProjects),
  }));
  await upsert(store, 'history_files', 'path', rows);
}
