import { countsOf, sum } from '../text/tally.ts';
import { terms } from '../text/tokens.ts';
import { endsOf } from './query.ts';
import { isCommon } from './words/common-words.ts';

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
  const holders = countsOf(earlier.flatMap(({ shared }) => shared));
  const worth = (shared: string[]) => sum(shared, (term) => 1 / (holders.get(term) ?? 1));
  earlier.sort((a, b) => worth(b.shared) - worth(a.shared));
  return [...notes.slice(0, 1), ...earlier.map(({ note }) => note)];
}
