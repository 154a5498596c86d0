import { ROUTINE_BAR } from '../../learn/evidence.ts';
import { hasHeldUpdate } from '../states.ts';
import { type Finding, found } from './finding.ts';
import type { Submission } from './submission.ts';

/** A skill in use takes on a new way only with the user's word, and asks for that once. */
export function drift({ proposal, target }: Submission): Finding[] {
  if (proposal.origin !== 'mined' || !proposal.habit.drift || !target) return [];
  const { since } = proposal.habit.drift;
  const daysBefore = (target.evidence?.dates ?? []).filter((day) => day < since);
  if (daysBefore.length < ROUTINE_BAR.days) return [];

  const wasTurnedDown = target.held?.habit?.drift?.since === since && !hasHeldUpdate(target);
  if (wasTurnedDown) return found('unwanted', ['you chose to keep the old way']);
  return found('draft', target.state === 'active' ? [proposal.reason] : []);
}
