import type { Store } from '../../store/store.ts';
import { loadUses, type PlacedUse, type Use } from '../../store/uses.ts';
import { count } from '../../text/tally.ts';
import type { Usage } from '../reports.ts';

export async function usageOf(store: Store, skill: string): Promise<Usage> {
  return usageIn((await loadUses(store, [skill])).get(skill));
}

export function usageIn(uses: PlacedUse[] = []): Usage {
  const times = (holds: (use: Use) => unknown) => count(uses, ({ use }) => holds(use));
  return {
    offered: times((use) => use.offered),
    loaded: times((use) => use.loaded),
    followed: times((use) => use.followed),
    accepted: times((use) => use.outcome === 'accepted'),
    corrected: times((use) => use.outcome === 'corrected'),
    rejected: times((use) => use.outcome === 'rejected'),
  };
}
