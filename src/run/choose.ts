import type { RunReport } from '../library/api/run.ts';
import { findSkill } from '../library/find.ts';
import { recall } from '../library/recall.ts';
import type { Workspace } from '../library/workspace.ts';
import { firstValue } from '../recall/plan.ts';
import { isSkillName } from '../skill/name.ts';
import type { Procedure } from '../skill/procedure.ts';
import { loadSkills } from '../store/skills.ts';
import { WontedError } from '../text/error.ts';
import { asNumber } from './parameter-types.ts';

/** The skill of this name, or else the one that recall finds for it as a request. */
export async function chooseSkill(
  workspace: Workspace,
  text: string,
  cwd: string,
): Promise<{ name: string } & Pick<RunReport, 'chosen'>> {
  const [named] = isSkillName(text) ? await loadSkills(workspace.store, { name: text }) : [];
  if (named) return { name: text };
  // What is plainly a mistyped name must not start some other skill.
  if (isSkillName(text) && text.includes('-')) return findSkill(workspace, text);

  const { decision, reason, matches } = await recall(workspace, text, { cwd });
  const [best] = matches;
  if (best && decision !== 'none') {
    return { name: best.name, chosen: { reason, isGuess: decision === 'suggest' } };
  }
  const nearest = best ? ` The nearest is ${best.name}.` : '';
  throw new WontedError('unknown-skill', `No skill fits ${JSON.stringify(text)}.${nearest}`);
}

/** The parameters that a request gives values to. */
export function valuesIn(request: string, { parameters }: Procedure, now: Date) {
  const values: Record<string, unknown> = {};
  for (const { name, type, bindings = [] } of parameters) {
    const value = firstValue(bindings, request, now);
    const isOfItsType = type !== 'number' || asNumber(value) !== undefined;
    if (value !== undefined && isOfItsType) values[name] = value;
  }
  return values;
}
