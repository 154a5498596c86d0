import { holdingIn } from '../library/profile/traits.ts';
import { namesRecipient } from '../skill/procedure/recipients.ts';
import { loadTraits } from '../store/profile.ts';
import type { Store } from '../store/store.ts';

/** The user's facts as they hold in a project. A recipient counts only if they stated it. */
export async function profileIn(store: Store, project: string): Promise<Record<string, string>> {
  const traits = holdingIn(await loadTraits(store), project);
  const usable = traits.filter(({ key, episodes }) => !namesRecipient(key) || !episodes.length);
  return Object.fromEntries(usable.map(({ key, value }) => [key, value]));
}
