import { insert, type Store } from './store.ts';

export interface Tokens {
  input: number;
  output: number;
}

export interface ModelCall extends Tokens {
  id: string;
  day: string;
  model: string;
  purpose: string;
}

export function addModelCall(store: Store, { input, output, ...call }: ModelCall): Promise<void> {
  return insert(store, 'model_calls', [{ ...call, input_tokens: input, output_tokens: output }]);
}

export async function settleModelCall({ db, owner }: Store, id: string, used: Tokens) {
  await db
    .updateTable('model_calls')
    .set({ input_tokens: used.input, output_tokens: used.output })
    .where('owner', '=', owner)
    .where('id', '=', id)
    .execute();
}

/** Of all owners, because one bill pays for them all. */
export async function tokensOn(db: Store['db'], day: string): Promise<number> {
  const { total } = await db
    .selectFrom('model_calls')
    .select((sql) => sql.fn.sum(sql('input_tokens', '+', sql.ref('output_tokens'))).as('total'))
    .where('day', '=', day)
    .executeTakeFirstOrThrow();
  return Number(total);
}
