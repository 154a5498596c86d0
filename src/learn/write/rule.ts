import type { Line } from '../../skill/proposal.ts';

/** A line of a skill that is left out where the project's own instructions give it already. */
export interface Rule extends Line {
  isGiven(instructions: string): boolean;
}
