import { isDeepStrictEqual } from 'node:util';
import { commandsAt, isListOrMap, valueAt, wordsOf } from './data.ts';
import type { Entry, Place, PlacedCommand } from './declaration.ts';
import type { Editor } from './editor.ts';
import { SERVER_NAME } from './entries.ts';

/** A config's text, with all that is needed to tell our part of it from the user's. */
export interface Merge {
  editor: Editor;
  /** The paths that Wonted's binary has, or had when it was last installed. */
  binaries: string[];
  /** The data before Wonted came. A list or section that it had is never removed. */
  original: unknown;
}

/** Our hooks and our server, known by the command that they run, whatever else was changed. */
export function ourCommands(data: unknown, binaries: string[]): PlacedCommand[] {
  const sections = isListOrMap(data) ? Object.keys(data) : [];
  const places = sections.map((key) => (key === 'hooks' ? [key] : [key, SERVER_NAME]));
  const starts = [...binaries, 'wonted/dist/cli.cjs'].flatMap((binary) =>
    ['hook', 'mcp'].map((command) => unquoted(`${binary} ${command}`)),
  );
  return places
    .flatMap((place) => commandsAt(data, place))
    .filter((found) => starts.some((start) => unquoted(wordsOf(found).join(' ')).includes(start)));
}

/** The text with exactly these entries of ours. With none, it is the user's text alone. */
export function withEntries(text: string, entries: Entry[], merge: Merge): string {
  const { editor, binaries } = merge;
  let result = entries.reduce((sofar, entry) => withEntry(sofar, entry, merge), text);
  const ours = ourCommands(editor.parse(result), binaries);
  const wanted = entries.map((entry) => ours.find((found) => liesAt(found, entry)));
  if (wanted.includes(undefined)) throw new Error('its layout has no room for our entries');
  for (const found of ours.toReversed()) {
    if (!wanted.includes(found)) result = without(result, found.place, merge);
  }
  editor.parse(result);
  return result;
}

/** The entries whose name the user has given to something else. */
export function takenEntries(data: unknown, entries: Entry[], binaries: string[]): Entry[] {
  const ours = ourCommands(data, binaries);
  return entries
    .filter(({ role, place }) => role === 'server' && valueAt(data, place) !== undefined)
    .filter((entry) => !ours.some((found) => liesAt(found, entry)));
}

export const liesAt = (found: PlacedCommand, { place }: Entry) =>
  place.every((key, depth) => found.place[depth] === key);

function withEntry(text: string, entry: Entry, { editor, binaries }: Merge): string {
  const data = editor.parse(text);
  const [wanted] = commandsAt(entry.value, []);
  const found = ourCommands(data, binaries).find((command) => liesAt(command, entry));
  if (found && wanted) {
    // It is changed where it stands, because Codex remembers approvals by position.
    const isCurrent = isDeepStrictEqual(wordsOf(found), wordsOf(wanted));
    return isCurrent ? text : editor.set(text, found.place, { ...found.value, ...wanted.value });
  }
  const list = valueAt(data, entry.place);
  const index = Array.isArray(list) ? list.length : 0;
  const place = entry.role === 'hook' ? [...entry.place, index] : entry.place;
  return insert(text, place, entry.value, editor);
}

/** Creates the lists and sections that lead to the place. */
function insert(text: string, place: Place, value: unknown, editor: Editor): string {
  const [outer, [key = '']] = [place.slice(0, -1), place.slice(-1)];
  const parent = valueAt(editor.parse(text), outer) ?? undefined;
  const isItem = typeof key === 'number';
  if (parent === undefined && outer.length > 0) {
    return insert(text, outer, isItem ? [value] : { [key]: value }, editor);
  }
  if (parent === undefined || (isListOrMap(parent) && Array.isArray(parent) === isItem)) {
    return editor.set(text, place, value);
  }
  throw new Error(`its ${outer.join('.') || 'top level'} is not a ${isItem ? 'list' : 'mapping'}`);
}

/** Removes a command, with the lists and sections that were there only to hold it. */
function without(text: string, place: Place, merge: Merge): string {
  const data = merge.editor.parse(text);
  const outer = place.slice(0, -1);
  const siblings = Object.keys(valueAt(data, outer) ?? {}).filter((key) => key !== 'matcher');
  const isInList = outer.some((key) => typeof key === 'number');
  const wasThere =
    outer.length === 0 || (!isInList && valueAt(merge.original, outer) !== undefined);
  if (siblings.length === 1 && !wasThere) return without(text, outer, merge);
  return merge.editor.remove(text, place);
}

const unquoted = (line: string) => line.replace(/['"\\/]/g, '');
