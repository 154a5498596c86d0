import { contentId } from '../text/hash.ts';
import { rowsOf } from './erasure.ts';
import { ROWS_PER_QUERY, type Store, selectInBatches, upsert } from './store.ts';
import { parseStored } from './stored-json.ts';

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

/** Returns a look-up among these files by their paths. Cursors are long, and are left out. */
export async function loadStamps({ db, owner }: Store, paths: string[]) {
  const ids = new Map(paths.map((path) => [path, contentId(path)]));
  const all = db
    .selectFrom('history_files')
    .select(['id', 'stamp', 'skipped_projects'])
    .where('owner', '=', owner);
  const rows =
    paths.length > ROWS_PER_QUERY
      ? await all.execute()
      : await selectInBatches([...ids.values()], (batch) => all.where('id', 'in', batch));
  const byId = new Map(rows.map((row) => [row.id, row]));
  return (path: string): Bookmark | undefined => {
    const row = byId.get(ids.get(path) ?? '');
    return row && { path, stamp: row.stamp, skippedProjects: parseStored(row.skipped_projects) };
  };
}

/** Adds to each the cursor that was last stored for its file. */
export async function withCursors(store: Store, bookmarks: Bookmark[]): Promise<Bookmark[]> {
  const ids = bookmarks.map(({ path }) => contentId(path));
  const rows = await selectInBatches(ids, (batch) =>
    store.db
      .selectFrom('history_files')
      .select(['id', 'cursor'])
      .where('owner', '=', store.owner)
      .where('id', 'in', batch),
  );
  const cursors = new Map(rows.map(({ id, cursor }) => [id, cursor ?? undefined]));
  return bookmarks.map((bookmark, at) => ({ ...bookmark, cursor: cursors.get(ids[at] ?? '') }));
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
