import { passedOn } from '../../skill/procedure/steps.ts';
import type { Procedure, SkillStep, Step } from '../../skill/procedure.ts';
import type { MinedProposal } from '../../skill/proposal.ts';

const FEWEST_STEPS = 2;
const FEWEST_USERS = 2;

/**
 * Where several routines hold all the required steps of another, word for word and in a row, those
 * become one step that uses it. Their `SKILL.md` stays as it is, and so does what a run does.
 */
export function factorOut(routines: MinedProposal[]): MinedProposal[] {
  const proven = routines.filter(({ evidence }) => evidence.lacks.length === 0);
  const parts = proven
    .map(({ name, content }) => ({ name, steps: requiredSteps(content.procedure) }))
    .filter(({ steps }) => steps.length >= FEWEST_STEPS)
    .sort((a, b) => b.steps.length - a.steps.length);

  const procedures = new Map(proven.map((routine) => [routine, routine.content.procedure]));
  for (const part of parts) {
    const users = [...procedures].flatMap(([routine, procedure]) => {
      const factored = withPart(procedure, part.name, part.steps);
      return factored ? { routine, factored } : [];
    });
    if (users.length < FEWEST_USERS) continue;
    for (const { routine, factored } of users) procedures.set(routine, factored);
  }
  return routines.map((routine) => {
    const procedure = procedures.get(routine);
    return procedure ? { ...routine, content: { ...routine.content, procedure } } : routine;
  });
}

const requiredSteps = ({ steps }: Procedure) => steps.filter((step) => !step.optional);
const wording = (steps: Step[]) => JSON.stringify(steps.map((step) => ({ ...step, id: '' })));

/** Only a longer routine can use a part, so none comes to use itself. */
function withPart(procedure: Procedure, name: string, part: Step[]): Procedure | undefined {
  const { steps, parameters } = procedure;
  const from = (start: number) => steps.slice(start, start + part.length);
  const wanted = wording(part);
  const start = steps.findIndex((_, at) => wording(from(at)) === wanted);
  if (start < 0 || requiredSteps(procedure).length <= part.length) return undefined;

  // What a step inside another skill gives is out of reach.
  const inner = from(start);
  const bindings = parameters.flatMap((parameter) => parameter.bindings ?? []);
  if (bindings.some((it) => it.from === 'result' && inner.some(({ id }) => id === it.step))) {
    return undefined;
  }
  const args = passedOn(inner);
  const step: SkillStep = { id: `part-${start + 1}`, kind: 'skill', name, args, steps: inner };
  return { ...procedure, steps: steps.toSpliced(start, part.length, step) };
}
