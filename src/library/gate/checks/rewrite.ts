import { skillText } from '../../../skill/files.ts';
import type { Line } from '../../../skill/proposal.ts';
import { count } from '../../../text/tally.ts';
import { terms } from '../../../text/tokens.ts';
import type { Submission } from '../submission.ts';
import { type Finding, found } from './finding.ts';

/** In a skill of a line or two, any change is most of it. */
const MIN_DROPPED_WORDS = 10;

/** A machine that rewrites a skill tends to sum it up, and the details were its worth. */
export function rewrite(submission: Submission): Finding[] {
  const { before, after = '' } = textsOf(submission) ?? {};
  if (!before) return [];
  const [had, has] = [new Set(terms(before)), new Set(terms(after))];
  const dropped = count(had, (term) => !has.has(term));
  if (dropped < MIN_DROPPED_WORDS || dropped <= had.size / 2) return [];
  const percent = Math.round((100 * dropped) / had.size);
  // The curator is asked for small edits, so nobody need review its collapse.
  const effect = submission.proposal.origin === 'curator' ? 'fault' : 'draft';
  return found(effect, [`it drops ${percent}% of the words of the version in use`]);
}

function textsOf({ proposal, target, files }: Submission) {
  if (target?.state !== 'active') return undefined;
  if (proposal.origin === 'agent' || proposal.origin === 'curator') {
    return { before: skillText(proposal.inUse), after: skillText(files) };
  }
  if (proposal.origin !== 'mined') return undefined;
  return { before: textOf(target.lines), after: textOf(proposal.content.lines) };
}

const textOf = (lines: Line[]) => lines.map((line) => line.text).join('\n');
