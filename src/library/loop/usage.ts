import type { Store } from '../../store/store.ts';
import { loadUses, type Use } from '../../store/uses.ts';
import type { Usage } from '../reports.ts';

export async function usageOf(store: Store, skill: string): Promise<Usage> {
  const uses = (await loadUses(store, [skill])).get(skill) ?? [];
  const count = (holds: (use: Use) => unknown) => uses.filter(({ use }) => holds(use)).length;
  return {
    offered: count((use) => use.offered),
    loaded: count((use) => use.loaded),
    followed: count((use) => use.followed),
    accepted: count((use) => use.outcome === 'accepted'),
    corrected: count((use) => use.outcome === 'corrected'),
    rejected: count((use) => use.outcome === 'rejected'),
  };
}
