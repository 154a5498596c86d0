export type Effect = 'fault' | 'unwanted' | 'candidate' | 'draft' | 'warning';

/** One thing that a check has against a proposal. */
export interface Finding {
  effect: Effect;
  reason: string;
}

export function found(effect: Effect, reasons: string[]): Finding[] {
  return reasons.map((reason) => ({ effect, reason }));
}
