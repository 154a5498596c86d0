import { namesRecipient } from '../skill/procedure/recipients.ts';
import type { Store } from '../store/store.ts';
import { NO_PROJECT } from '../store/tables.ts';

/** The user's facts as they hold in a project. A recipient counts only if they stated it. */
export async function profileIn(
  { db, owner }: Store,
  project: string,
): Promise<Record<string, string>> {
  const rows = await db
    .selectFrom('profile')
    .select(['key', 'value', 'episodes'])
    .where('owner', '=', owner)
    .where('project', 'in', [NO_PROJECT, project])
    .orderBy('project')
    .execute();
  const usable = rows.filter(({ key, episodes }) => !namesRecipient(key) || episodes === '[]');
  return Object.fromEntries(usable.map(({ key, value }) => [key, value]));
}
