import type { Procedure } from '../../skill/procedure.ts';
import { procedureLanguage } from '../../skill/wording/procedure.ts';
import { capitalised } from '../write/voice.ts';
import type { Lesson } from './lesson.ts';
import { taskName } from './name.ts';

/** The lesson of a procedure that the user wrote out, which is taken as it is. */
export function lessonFromProcedure(written: Procedure, fileName: string): Lesson {
  const { name: given, description = '', ...procedure } = written;
  // Every skill's procedure is in a wonted.yaml.
  const name = given ?? (fileName === 'wonted' ? taskName(description) : fileName);
  return {
    name,
    kind: 'routine',
    language: procedureLanguage(written),
    title: capitalised(name.replaceAll('-', ' ')),
    description: description.trim(),
    instructions: [],
    procedure,
    episodes: [],
    warnings: [],
  };
}
