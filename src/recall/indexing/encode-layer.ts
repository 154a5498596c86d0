import type { IndexEntry, Standing } from '../entry.ts';
import { TopicsDraft } from '../meaning/local/encode-topics.ts';
import { withLexicon } from '../meaning/local/lexicon.ts';
import { keywordsOf } from '../words/keywords.ts';
import { weightsOf } from '../words/weights.ts';
import { cardOf, cuesOf, type Layer } from './layer.ts';
import {
  type About,
  CUES,
  cardKey,
  entryKey,
  IDS,
  idKey,
  nameKey,
  STANDING,
  SUMMARY,
  type Summary,
} from './layer-file.ts';
import { addPostings } from './posting.ts';
import { encodeTable } from './table.ts';

/** A layer in the making. It keeps no entry, so a large library can be added part by part. */
export class LayerDraft {
  readonly lexicon?: string;
  readonly #records = new Map<string, Buffer>();
  /** The postings of each term, and the numbers of each id and name. */
  readonly #lists = new Map<string, number[]>();
  readonly #ids: string[] = [];
  readonly #scopes: Summary['scopes'] = [];
  readonly #keywords: Layer['keywords'] = [];
  readonly #cues: ReturnType<Layer['cues']> = [];
  readonly #standing: Standing[] = [];
  readonly #topics = new TopicsDraft();

  constructor(lexicon?: string) {
    this.lexicon = lexicon;
  }

  add(unordered: IndexEntry[]): this {
    const entries = unordered.toSorted((a, b) => byScope(a.projectId, b.projectId));
    for (const entry of entries) this.#addOne(entry);
    if (this.lexicon) withLexicon(this.lexicon, (lexicon) => this.#topics.add(entries, lexicon));
    return this;
  }

  encode(about: About): Buffer {
    this.#put(IDS, this.#ids);
    this.#put(STANDING, this.#standing);
    this.#put(CUES, this.#cues);
    this.#put(SUMMARY, {
      ...about,
      lexicon: this.lexicon,
      scopes: this.#scopes,
      size: this.#ids.length,
      keywords: this.#keywords,
    } satisfies Summary);
    return encodeTable(this.#records, this.#lists, ...(this.lexicon ? this.#topics.values() : []));
  }

  #addOne(entry: IndexEntry): void {
    const number = this.#ids.push(entry.id) - 1;
    const card = cardOf(entry);
    this.#put(cardKey(number), card);
    this.#put(entryKey(number), entry);
    addPostings(this.#lists, number, weightsOf(entry, card.examples));
    for (const key of [idKey(entry.id), nameKey(entry.skill.name)]) {
      this.#lists.set(key, [...(this.#lists.get(key) ?? []), number]);
    }
    this.#keywords.push(...keywordsOf(entry, number));
    this.#cues.push(...cuesOf(entry, number));
    this.#standing.push(...standingOf(entry, number));

    const { projectId = '' } = entry;
    const [lastProject, run] = this.#scopes.at(-1) ?? [];
    if (run && lastProject === projectId) run.end++;
    else this.#scopes.push([projectId, { start: number, end: number + 1 }]);
  }

  #put(key: string, value: unknown): void {
    this.#records.set(key, Buffer.from(JSON.stringify(value)));
  }
}

/** Keeps each project's skills together, after those of none. */
export const byScope = (one = '', other = '') => Number(one > other) - Number(one < other);

function standingOf({ brief, procedure }: IndexEntry, number: number): Standing[] {
  const failures = procedure?.triggers.events?.filter((event) => event.on === 'failure') ?? [];
  return brief || failures.length > 0 ? [{ number, brief, failures }] : [];
}
