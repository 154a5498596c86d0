import { posix } from 'node:path';
import { scriptsIn } from '../../skill/code.ts';
import type { SkillFile } from '../../skill/skill.ts';

const INTERPRETERS: Record<string, string> = {
  '.py': 'python3',
  '.js': 'node',
  '.mjs': 'node',
  '.cjs': 'node',
  '.sh': 'bash',
  '.rb': 'ruby',
  '.pl': 'perl',
};

/** The script at this path, with or without its folder, or else the only one. */
export function scriptAmong(files: SkillFile[], wanted?: string): SkillFile {
  const scripts = scriptsIn(files);
  const fits = ({ path }: SkillFile) => !wanted || [wanted, `scripts/${wanted}`].includes(path);
  const [script, another] = scripts.filter(fits);
  if (script && !another) return script;
  if (scripts.length === 0) throw new Error('It has no script. Leave out "script".');
  throw new Error(`Set script to one of: ${scripts.map(({ path }) => path).join(', ')}.`);
}

/** The words that come before a script's path. One of another kind must start by itself. */
export function interpreterOf({ path }: SkillFile): string[] {
  const program = INTERPRETERS[posix.extname(path)];
  return program ? [program] : [];
}
