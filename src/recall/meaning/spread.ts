import { meanOf } from '../../text/tally.ts';

/** How near a request is to each embedded text, by a provider's model. */
export interface Cosines {
  /** By id. */
  skills: Map<string, number>;
  yardsticks: number[];
}

/** In standard deviations. Odds are even this far past what the best of so many gets by chance. */
const MARGIN = 2.5;
const STEEPNESS = 5;
/** Enough to suggest a skill. To use it, its words must agree. */
const MOST_ODDS = 2;

/**
 * Odds for each skill, by number. One model's 0.8 is another's 0.3, so a cosine counts only by how
 * far it stands out from the others.
 */
export function oddsBySpread(cosines: Cosines, skills: { id: string; number: number }[]) {
  const own = new Map<number, number>();
  for (const { id, number } of skills) {
    const cosine = cosines.skills.get(id);
    if (cosine !== undefined) own.set(number, cosine);
  }
  // The best is left out. Among few, it would widen the spread that it is to stand out from.
  const others = [...own.values(), ...cosines.yardsticks].sort((a, b) => b - a).slice(1);
  const mean = meanOf(others);
  const deviation = Math.sqrt(meanOf(others.map((cosine) => (cosine - mean) ** 2)));
  const enough = deviation * (Math.sqrt(2 * Math.log(others.length)) + MARGIN);

  const odds = new Map<number, number>();
  for (const [number, cosine] of own) {
    const share = (cosine - mean) / enough;
    if (share > 0) odds.set(number, Math.min(share ** STEEPNESS, MOST_ODDS));
  }
  return odds;
}
