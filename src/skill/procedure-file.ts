import { parse } from 'yaml';
import { PROCEDURE_FILE } from './files.ts';
import { type Procedure, procedureSchema } from './procedure.ts';
import type { SkillFile } from './skill.ts';

/** So that a file may hold nothing but `triggers`. */
const DEFAULTS: Procedure = { format: 1, scope: 'global', triggers: {}, parameters: [], steps: [] };

export function procedureText(files: SkillFile[]): string {
  return new TextDecoder().decode(files.find(({ path }) => path === PROCEDURE_FILE)?.content);
}

/** The file is kept whatever it holds, but only a valid procedure is followed. */
export function readProcedure(files: SkillFile[]): { procedure?: Procedure; fault?: string } {
  const text = procedureText(files);
  if (text === '') return {};
  const ignored = (cause = '') => ({ fault: `${PROCEDURE_FILE} is not followed: ${cause}` });
  try {
    const fields = parse(text, { logLevel: 'error', prettyErrors: false });
    const { data, error } = procedureSchema.safeParse({ ...DEFAULTS, ...fields });
    const [issue] = error?.issues ?? [];
    return issue ? ignored(`${issue.path.join('.')}: ${issue.message}`) : { procedure: data };
  } catch (error) {
    return ignored((error as Error).message);
  }
}
