import type { Trait } from '../../learn/profile/trait.ts';
import type { StoredTrait } from '../../store/profile.ts';
import { NO_PROJECT } from '../../store/tables.ts';

/** The origin of a row that only keeps a key from being learned. */
export const REMOVED = 'removed';

export type Held = StoredTrait & Trait;

/** One for each key. What was stated beats a removal, and that beats what was learned. */
export function holdingIn(traits: StoredTrait[], project: string): Held[] {
  const near = traits.filter((trait) => trait.project === project || trait.project === NO_PROJECT);
  const strongest = new Map(near.toSorted((a, b) => rank(a) - rank(b)).map((it) => [it.key, it]));
  return near.filter((trait) => strongest.get(trait.key) === trait).filter(isHeld);
}

const isHeld = (trait: StoredTrait): trait is Held => trait.origin !== REMOVED;

function rank({ origin, project }: StoredTrait): number {
  const strength = [REMOVED, 'stated'].indexOf(origin);
  return 2 * strength + (project === NO_PROJECT ? 0 : 1);
}
