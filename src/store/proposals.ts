import { insert, type Store } from './store.ts';

/** A proposal that changed the library, with what the gate said to it. */
export interface ProposalRecord {
  id: string;
  skill: string;
  /** The version that it was made against. A new skill has none. */
  basedOn?: number;
  origin: string;
  action: string;
  reason: string;
  decision: string;
  reasons: string[];
}

export async function logProposals(
  store: Store,
  proposals: ProposalRecord[],
  now: string,
): Promise<void> {
  const rows = proposals.map(({ basedOn, reasons, ...rest }) => ({
    ...rest,
    based_on: basedOn ?? null,
    reasons: JSON.stringify(reasons),
    created_at: now,
  }));
  await insert(store, 'proposals', rows);
}
