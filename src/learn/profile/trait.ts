/** One entry of the profile. */
export interface Trait {
  key: string;
  value: string;
  origin: TraitOrigin;
  /** The episodes that it was learned from. */
  episodes: string[];
}

/**
 * `stated` was set by the person. The others were learned: from what they `said` to the agent,
 * what they `rewrote`, their `feedback`, and the documents that they `accepted`.
 */
export type TraitOrigin = 'stated' | 'said' | 'rewrote' | 'feedback' | 'accepted';

export type Choice = Pick<Trait, 'key' | 'value'>;

/** `word.utilise` holds the word to write in place of "utilise". */
export const WORD = 'word.';

const STYLE = new Set(['bullets', 'dates', 'emoji', 'headings', 'length', 'tone']);

/** Any other key is a fact. */
export const isStyle = ({ key }: Pick<Trait, 'key'>) => STYLE.has(key) || key.startsWith(WORD);
