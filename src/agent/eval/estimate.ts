import type { Estimate } from '../../library/api/eval.ts';
import { studentsT } from '../../library/stats/compare.ts';
import { groupBy, meanOf, sum } from '../../text/tally.ts';

/** What one task gave: a figure, or the difference between two conditions. */
export interface Observation {
  family: string;
  value: number;
}

/** The range of a bounded measure, and the made-up units that keep its interval from collapsing. */
export interface Bounds {
  range: [number, number];
  padding: { value: number; count: number }[];
}

/** Agresti and Coull, 1998. */
export const RATE: Bounds = {
  range: [0, 1],
  padding: [
    { value: 0, count: 2 },
    { value: 1, count: 2 },
  ],
};

/** Agresti and Min, 2005. */
export const CHANGE_OF_RATE: Bounds = {
  range: [-1, 1],
  padding: [
    { value: -1, count: 0.5 },
    { value: 0, count: 1 },
    { value: 1, count: 0.5 },
  ],
};

/** What counts as independent. The weights have a mean of 1. */
interface Unit {
  value: number;
  weight: number;
}

interface Spread {
  centre: number;
  margin: number;
  detectable: number;
}

const [Z_975, Z_80] = [1.96, 0.842];
const T_975_FOR_FEW = [12.706, 4.303, 3.182];
const ROUNDING_ERROR = 1e-9;

/** The mean over tasks. For a bounded measure, the interval covers those of both methods. */
export function estimate(observations: Observation[], bounds?: Bounds): Estimate {
  const mean = meanOf(observations.map(({ value }) => value));
  const units = unitsOf(observations);
  const spreads = [studentsSpread(units, mean), bounds && paddedSpread(units, bounds)].filter(
    (spread) => spread !== undefined,
  );
  if (spreads.length === 0) return { mean };

  const [least, most] = bounds?.range ?? [-Infinity, Infinity];
  const low = Math.min(...spreads.map(({ centre, margin }) => centre - margin));
  const high = Math.max(...spreads.map(({ centre, margin }) => centre + margin));
  return {
    mean,
    interval: [Math.max(low, least), Math.min(high, most)],
    detectable: Math.max(...spreads.map(({ detectable }) => detectable)),
  };
}

/** Tasks of a family stand or fall together, so it counts once. Alone, it has only its tasks. */
function unitsOf(observations: Observation[]): Unit[] {
  const families = [...groupBy(observations, ({ family }) => family).values()];
  const groups = families.length > 1 ? families : observations.map((it) => [it]);
  return groups.map((group) => ({
    value: meanOf(group.map(({ value }) => value)),
    weight: (group.length * groups.length) / observations.length,
  }));
}

function studentsSpread(units: Unit[], mean: number): Spread | undefined {
  const freedom = units.length - 1;
  const error = Math.sqrt(squaresAbout(mean, units) / (units.length * freedom));
  if (freedom === 0 || error < ROUNDING_ERROR) return undefined;
  const t975 = T_975_FOR_FEW[freedom - 1] ?? studentsT(freedom);
  const t80 = Z_80 + 0.359 / freedom + 0.176 / freedom ** 2;
  return { centre: mean, margin: t975 * error, detectable: (t975 + t80) * error };
}

function paddedSpread(units: Unit[], { padding }: Bounds): Spread {
  const size = units.length + sum(padding, ({ count }) => count);
  const total =
    sum(units, (it) => it.weight * it.value) + sum(padding, (it) => it.count * it.value);
  const centre = total / size;
  const padded = sum(padding, ({ value, count }) => count * (value - centre) ** 2);
  const error = Math.sqrt(squaresAbout(centre, units) + padded) / size;
  return { centre, margin: Z_975 * error, detectable: (Z_975 + Z_80) * error };
}

const squaresAbout = (centre: number, units: Unit[]) =>
  sum(units, ({ value, weight }) => (weight * (value - centre)) ** 2);
