import type { Trait } from '../../learn/profile/trait.ts';
import type { StoredTrait } from '../../store/profile.ts';
import { NO_PROJECT } from '../../store/tables.ts';

/** The origin of a row that only keeps a key from being learned. */
export const REMOVED = 'removed';

const STRENGTH: Record<string, number> = { stated: 4, [REMOVED]: 2 };

export type ProfileTrait = StoredTrait & Trait;

/** One for each key. What was stated beats a removal, and that beats what was learned. */
export function traitsIn(traits: StoredTrait[], project: string): ProfileTrait[] {
  const near = traits.filter((trait) => trait.project === project || trait.project === NO_PROJECT);
  const strongest = new Map(near.toSorted((a, b) => rank(a) - rank(b)).map((it) => [it.key, it]));
  return near.filter((trait) => strongest.get(trait.key) === trait).filter(isInForce);
}

const isInForce = (trait: StoredTrait): trait is ProfileTrait => trait.origin !== REMOVED;

/** Between two of the same strength, the project's own wins. */
function rank({ origin, project }: StoredTrait): number {
  return (STRENGTH[origin] ?? 0) + (project === NO_PROJECT ? 0 : 1);
}
