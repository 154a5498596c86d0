import { sha256 } from '../text/hash.ts';

// A session that lost its folder gets a stand-in, so that what it teaches does not apply everywhere.
// The stand-in is made from the trace that the host kept, by which the real folder is recognised.

const PREFIX = 'unknown-folder-';
const HASH_LENGTH = 12;

export const isStandIn = (folder: string) => folder.startsWith(PREFIX);

/** For a host that kept no trace at all. */
export const standInOfHost = (host: string) => PREFIX + host;

/** `hash` is the SHA-256 of the folder's path, or of its letters. */
export const standInOfHash = (hash: string) => PREFIX + hash.slice(0, HASH_LENGTH);

/** What is left of a path when a host makes a file name of it. */
export const lettersOf = (path: string) => path.replace(/[^a-z\d]/gi, '').toLowerCase();

/** These folders, by each stand-in that could mean one of them. */
export function foldersByStandIn(folders: string[]): Map<string, string> {
  const entries = [...new Set(folders)].flatMap((folder) => {
    const spellings = [folder, folder.replaceAll('/', '\\'), lettersOf(folder)];
    return spellings.map((spelling) => [standInOfHash(sha256(spelling)), folder] as const);
  });
  return new Map(entries);
}
