import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../../store/replace-file.ts';
import { unique } from '../../text/tally.ts';
import type { IndexEntry } from '../entry.ts';
import { LayerDraft } from './encode-layer.ts';
import {
  type About,
  hiddenIn,
  type Index,
  type IndexedProject,
  LAYERS,
  LEVEL,
  withIndex,
} from './layer-file.ts';

// Readers need no lock, and see the index wholly before or wholly after a call.
// Writers must take turns: of two at once, one's changes may be lost.

export interface Changes {
  /** New skills, and those that replace one of the same id. */
  entries: IndexEntry[];
  removed: string[];
  /** Every project, changed or not. */
  projects: IndexedProject[];
  /** The path of a sound lexicon. Without one, the index holds words alone. */
  lexicon?: string;
}

/** Each change encodes the top layer again, so that is kept this small. */
const MOST_ON_TOP = 8;

/**
 * How many changes the layers over the base hold. More would make the middle layer dear to write,
 * and fewer would have the base built too often.
 */
export const roomIn = ([base]: Index) => 2 * MOST_ON_TOP + Math.sqrt(32 * base.size);

/** Builds the index anew from a draft of all active skills. */
export function publish(indexDir: string, draft: LayerDraft, projects: IndexedProject[]): void {
  mkdirSync(indexDir, { recursive: true, mode: 0o700 });
  writeFrom(indexDir, LEVEL.base, draft, { projects, hidden: [] });
}

/**
 * Writes the changes over the base, unless it must be built anew, and says whether it did.
 * Old text leaves the disk with that build. Throws `BadIndexError` when there is no sound index.
 */
export function publishChanges(indexDir: string, changes: Changes): boolean {
  const plan = withIndex(indexDir, (index) => layerToWrite(index, changes));
  if (!plan) return false;
  // Only now, because Windows does not replace a file that is open.
  const { level, entries, ...about } = plan;
  const draft = new LayerDraft(changes.lexicon).add(entries);
  writeFrom(indexDir, level, draft, { ...about, projects: changes.projects });
  return true;
}

/** The highest layer that has room for the changes, and for all that lies in it and above it. */
function layerToWrite(index: Index, { entries, removed, lexicon }: Changes) {
  const [base] = index;
  if (lexicon !== base.lexicon) return undefined;
  const stale = [...removed, ...entries.map(({ id }) => id)];
  const hidden = index.map((layer, level) =>
    unique([...hiddenIn(index, level), ...stale.flatMap(layer.numbersWithId)]),
  );
  const keptFrom = (level: number) =>
    index.slice(level).flatMap((layer, above) => {
      const dropped = new Set(hidden[level + above]);
      const kept = [...Array(layer.size).keys()].filter((number) => !dropped.has(number));
      return kept.map((number) => ({ layer, number }));
    });

  // A writer that was stopped after the base has left no middle layer to build on.
  const hasMiddle = index.length > LEVEL.changes;
  const fitsOnTop = hasMiddle && keptFrom(LEVEL.latest).length + entries.length <= MOST_ON_TOP;
  const level = fitsOnTop ? LEVEL.latest : LEVEL.changes;
  const kept = keptFrom(level);
  const load = Math.max(kept.length + entries.length, hidden[LEVEL.base]?.length ?? 0);
  if (load > roomIn(index)) return undefined;
  return {
    level,
    entries: [...kept.map(({ layer, number }) => layer.entry(number)), ...entries],
    hidden: hidden.slice(0, level),
    over: index[level - 1]?.build,
  };
}

/** Writes one layer, and empties those above it. They no longer count once it is written. */
function writeFrom(
  indexDir: string,
  level: number,
  draft: LayerDraft,
  about: Omit<About, 'build'>,
): void {
  const name = LAYERS[level];
  if (!name) return;
  const build = randomUUID();
  const projects = about.projects.map(placesOf);
  replaceFile(join(indexDir, name), draft.encode({ ...about, projects, build }));
  writeFrom(indexDir, level + 1, new LayerDraft(draft.lexicon), { ...about, over: build });
}

function placesOf({ id, name, folders, remotes }: IndexedProject): IndexedProject {
  return { id, name, folders, remotes };
}
