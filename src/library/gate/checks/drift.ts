import { hasHeldUpdate } from '../../states.ts';
import type { Submission } from '../submission.ts';
import { type Finding, found } from './finding.ts';

/** The miner may move the start of a change by a day as it sees more, which is no new change. */
const DAYS_OF_OLD_WAY = 2;

/** A skill in use takes on a new way only with the user's word, and asks for that once. */
export function drift({ proposal, target }: Submission): Finding[] {
  if (proposal.origin !== 'mined' || !proposal.habit.drift || !target) return [];
  const { since } = proposal.habit.drift;
  const daysBefore = (target.evidence?.dates ?? []).filter((day) => day < since);
  if (daysBefore.length < DAYS_OF_OLD_WAY) return [];

  const wasTurnedDown = target.held?.habit?.drift?.since === since && !hasHeldUpdate(target);
  if (wasTurnedDown) return found('unwanted', ['you chose to keep the old way']);
  return found('draft', target.state === 'active' ? [proposal.reason] : []);
}
