import type { Lesson } from '../../learn/teach/lesson.ts';
import { procedureYaml } from '../../skill/procedure/write.ts';
import { unique } from '../../text/tally.ts';
import type { ProcedureForm } from '../editing/api.ts';
import { formOf, requireProcedure, withForm } from '../editing/form.ts';

/** The lesson with all that a form says, after what its text said. */
export function withFilledForm(lesson: Lesson, form: ProcedureForm): Lesson {
  const yaml = procedureYaml(lesson.procedure);
  const read = formOf(yaml);
  const procedure = requireProcedure(
    withForm(yaml, {
      keywords: unique([...read.keywords, ...form.keywords]),
      times: [...read.times, ...form.times],
      inputs: [...read.inputs, ...form.inputs],
      steps: [...read.steps, ...form.steps],
      style: [...read.style, ...form.style],
      checks: [...read.checks, ...form.checks],
    }),
  );
  return { ...lesson, procedure, kind: procedure.steps.length > 0 ? 'routine' : lesson.kind };
}
