import type { Procedure } from '../../skill/procedure.ts';
import { languageOf } from '../../skill/wording/procedure.ts';
import { capitalised } from '../write/voice.ts';
import type { Lesson } from './lesson.ts';

/** The lesson of a procedure that the user wrote out, which is taken as it is. */
export function lessonFromProcedure(written: Procedure, fileName: string): Lesson {
  const { name = fileName, description = '', ...procedure } = written;
  return {
    name,
    kind: 'routine',
    language: languageOf(written),
    title: capitalised(name.replaceAll('-', ' ')),
    description: description.trim(),
    instructions: [],
    procedure,
    episodes: [],
    warnings: [],
  };
}
