import { type Store, upsert } from './store.ts';

/** A skill's text as a provider's model sees it. */
export interface Embedding {
  skill: string;
  model: string;
  /** Names the text that it was made from. */
  basis: string;
  vector: Uint8Array;
}

/** A skill has one at a time. */
export function saveEmbeddings(store: Store, embeddings: Embedding[]): Promise<void> {
  return upsert(store, 'embeddings', 'skill', embeddings);
}

/** One column of a model's embeddings, by skill. */
export async function loadEmbeddings<Column extends 'basis' | 'vector'>(
  { db, owner }: Store,
  model: string,
  column: Column,
): Promise<Map<string, Embedding[Column]>> {
  const rows = await db
    .selectFrom('embeddings')
    .select(['skill', column])
    .where(({ and }) => and({ owner, model }))
    .$castTo<Embedding>()
    .execute();
  return new Map(rows.map((row) => [row.skill, row[column]]));
}
