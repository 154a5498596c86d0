import { episodesById } from './episodes.ts';
import { type Store, upsert } from './store.ts';
import { parseStored } from './stored-json.ts';

/** `basis` stands for the model, and for what it was shown of the episode. */
interface Key {
  episode: string;
  basis: string;
}

export async function loadJudgement<Body>(store: Store, key: Key): Promise<Body | undefined> {
  const row = await store.db
    .selectFrom('judgements')
    .select('body')
    .where(({ and }) => and({ owner: store.owner, ...key }))
    .executeTakeFirst();
  return row && parseStored(row.body);
}

/** It is kept only beside its episode, with which it is forgotten and expires. */
export async function saveJudgement(store: Store, key: Key, body: object): Promise<void> {
  if ((await episodesById(store, [key.episode])).size === 0) return;
  await upsert(store, 'judgements', 'episode', [{ ...key, body: JSON.stringify(body) }]);
}
