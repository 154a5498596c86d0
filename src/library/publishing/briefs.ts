import type { Brief } from '../../recall/entry.ts';
import type { Procedure } from '../../skill/procedure.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { clauses } from '../../text/clauses.ts';
import { oneLine } from '../../text/one-line.ts';

const SECTION = { prohibition: 0, pitfall: 1, wish: 2, routine: 3 };
const LONGEST_LINE = 300;

/** A skill's line in the briefing, if it is one that no request would call up in time. */
export function briefOf(skill: StoredSkill, procedure?: Procedure): Brief | undefined {
  const { kind, name, description, evidence } = skill;
  const sessions = evidence?.sessions ?? 0;
  const line = shortLine(ruleOf(skill) ?? description);
  if (kind === 'preference') {
    const forbids = clauses(evidence?.quote ?? description).some(({ negated }) => negated);
    return { section: forbids ? SECTION.prohibition : SECTION.wish, weight: sessions, line };
  }
  if (kind === 'pitfall') {
    const weight = sessions + (evidence?.saved.failedCalls ?? 0);
    return { section: SECTION.pitfall, weight, line: shortLine(description) };
  }
  if (kind !== 'routine' || !procedure?.triggers.events?.length) return undefined;
  return { section: SECTION.routine, weight: sessions, line: shortLine(`${name}: ${description}`) };
}

/** The first learned line says it shortest, unless the user has rewritten the skill. */
function ruleOf({ origin, lines }: StoredSkill): string | undefined {
  if (origin !== 'mined') return undefined;
  return lines.find(({ episodes }) => episodes.length > 0)?.text.replace(/^- /, '');
}

function shortLine(text: string): string {
  const characters = [...oneLine(text)];
  const isLong = characters.length > LONGEST_LINE;
  return characters.slice(0, LONGEST_LINE).join('') + (isLong ? '…' : '');
}
