import { sum } from '../text/tally.ts';
import { terms } from '../text/tokens.ts';
import { isCommon } from './common-words.ts';
import { endsOf } from './query.ts';

/**
 * Reorders notes that come most recent first. The newest stays in front, and the others follow by
 * how much of the request they speak of. A word that many notes have counts for little.
 */
export function byRelevance<Note>(
  notes: Note[],
  request: string,
  textOf: (note: Note) => string,
): Note[] {
  if (notes.length <= 2) return notes;
  const asked = new Set(terms(endsOf(request)).filter((term) => !isCommon(term)));
  const earlier = notes.slice(1).map((note) => ({
    note,
    shared: [...new Set(terms(textOf(note)))].filter((term) => asked.has(term)),
  }));
  const holders = new Map<string, number>();
  for (const term of earlier.flatMap(({ shared }) => shared)) {
    holders.set(term, (holders.get(term) ?? 0) + 1);
  }
  const worth = (shared: string[]) => sum(shared, (term) => 1 / (holders.get(term) ?? 1));
  earlier.sort((a, b) => worth(b.shared) - worth(a.shared));
  return [...notes.slice(0, 1), ...earlier.map(({ note }) => note)];
}
