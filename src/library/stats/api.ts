import type { Skill } from '../../skill/skill.ts';
import type { Usage } from '../reports.ts';

export interface SkillStats {
  skill: Skill;
  usage: Usage;
  /** Like episodes before it first went into use, and since. Anything else may have changed too. */
  overTime: Comparison;
  /** Sessions in which it was withheld by lot, and those in which it was given. */
  experiment?: Comparison;
}

export interface Comparison {
  /** How many sessions each side has. */
  without: number;
  with: number;
  /** For one episode. Each is missing where there is too little data. */
  steps?: Contrast;
  failedCalls?: Contrast;
  tokens?: Contrast;
}

export interface Contrast {
  without: number;
  with: number;
  /** The 95% interval of `with` less `without`. */
  change: [low: number, high: number];
}
