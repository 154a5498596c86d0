import type { Entry } from '../episode/entry.ts';

const ABSOLUTE = /^(?:\/|[a-z]:[/\\])/i;
const IN_HIDDEN_FOLDER = /[/\\]\.[^/\\]+[/\\]/;
const PRINTED_PATH = /(?<![\w./:])\/[^\s"':]{1,300}/g;
const MAX_PATH_LENGTH = 1000;
const MAX_OUTPUT_LENGTH = 1000;

/**
 * The folder of a session that does not record one, from the files that it touched: the folder
 * above one of them that `fits` what the host does record, or else the highest around the first.
 */
export function recoverFolder(entries: Entry[], fits: (folder: string) => boolean) {
  const paths = entries
    .flatMap((entry) => (entry.kind === 'call' ? entry.uses : []))
    .flatMap((use) => ('path' in use && use.path) || [])
    .filter((path) => ABSOLUTE.test(path) && path.length < MAX_PATH_LENGTH);
  const printed = entries.flatMap(pathsPrinted);
  const fitting = [...new Set([...paths, ...printed].flatMap(foldersAbove))].find(fits);
  if (fitting) return fitting;

  const visible = paths.filter((path) => !IN_HIDDEN_FOLDER.test(path));
  const holders = new Set(visible.map((path) => foldersAbove(path).at(-1)));
  return foldersAbove(visible[0] ?? '').find((folder) => holders.has(folder));
}

function pathsPrinted(entry: Entry): string[] {
  if (entry.kind !== 'result') return [];
  return entry.output.slice(0, MAX_OUTPUT_LENGTH).match(PRINTED_PATH) ?? [];
}

/** The highest comes first. */
function foldersAbove(path: string): string[] {
  return [...path.matchAll(/(?<=.)[/\\]/g)].map(({ index }) => path.slice(0, index));
}
