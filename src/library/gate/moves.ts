import type { Move, Retirement, SourceGone } from '../../skill/proposal.ts';
import { isKept } from '../../skill/skill.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { hasHeldUpdate, isWaiting } from '../states.ts';
import { againstRemoving } from './checks/curator.ts';
import type { Ruling } from './ruling.ts';

type Result = Pick<Ruling, 'verdict' | 'after'>;

/** Retiring archives, and never what the user has made their own or pinned. */
export function retired({ origin }: Retirement | SourceGone, skill?: StoredSkill): Result {
  if (!skill || !isKept(skill) || skill.origin !== origin) {
    return refused('no skill that Wonted wrote has this habit');
  }
  if (skill.pinned && origin === 'mined') return refused('it is pinned');
  return admitted({ ...withoutQuestion(skill), state: 'archived' });
}

/** What the user archives stays archived, whatever the miner goes on to find. */
export function moved({ origin, to, reason }: Move, skill?: StoredSkill): Result {
  if (!skill) return refused('there is no such skill');
  const [objection] = origin === 'curator' ? againstRemoving(skill) : [];
  if (objection) return refused(objection);
  if (skill.state === to) return refused(`it is already ${to}`);
  if (isWaiting(skill) && to !== 'archived') return refused('it waits for review');
  return admitted({
    ...withoutQuestion(skill),
    state: to,
    reasons: to === 'dormant' ? [reason] : [],
    dismissed: to === 'archived',
    mergedInto: undefined,
  });
}

/** An update that was never answered must not pass for one that was turned down. */
function withoutQuestion(skill: StoredSkill): StoredSkill {
  return { ...skill, held: hasHeldUpdate(skill) ? undefined : skill.held, reasons: [] };
}

function admitted(after: StoredSkill): Result {
  return { after, verdict: { decision: 'admit', reasons: [], warnings: [] } };
}

function refused(reason: string): Result {
  return { verdict: { decision: 'refuse', isFault: false, reasons: [reason], warnings: [] } };
}
