import { withBody, withField } from '../../skill/compose.ts';
import { SKILL_FILE, skillFileName, skillText, withFiles } from '../../skill/files.ts';
import { hasFrontMatter } from '../../skill/front-matter.ts';
import { MAX_DESCRIPTION_LENGTH } from '../../skill/parse.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { badInput } from '../../text/error.ts';
import { visible } from '../../text/inert.ts';
import { inMegabytes, LIMITS } from '../../text/limits.ts';
import { oneLine } from '../../text/one-line.ts';
import { sum } from '../../text/tally.ts';
import type { SkillChange, TextFile } from './api.ts';

type Change = Omit<SkillChange, 'basedOn' | 'reason'>;

/** Elsewhere in a skill, hosts look for hooks, servers and settings. */
const FOLDERS = ['scripts', 'tests', 'references', 'resources', 'assets'];
/** A name that is neither hidden nor `..`, and that every file system takes as it is. */
const PLAIN_NAME = /^[\p{L}\p{N}_]([\p{L}\p{N}_.-]{0,62}[\p{L}\p{N}_])?$/u;
const RESERVED_NAME =
  /^((con|prn|aux|nul|com\d|lpt\d)(\..*)?|skill\.md|node_modules|__pycache__)$/i;
const MAX_DEPTH = 5;

/** A skill's files after an agent's change. Wonted alone writes the front matter. */
export function applyChange(base: SkillFile[], change: Change): SkillFile[] {
  const { files = [], remove = [] } = change;
  checkSize(change);
  for (const path of [...files.map((file) => file.path), ...remove]) checkPath(path);
  const unknown = remove.find((path) => !base.some((file) => file.path === path));
  if (unknown) throw badInput(`There is no ${unknown} to remove.`);

  const kept = base.filter(({ path }) => !remove.includes(path));
  const result = withFiles(kept, [skillFileAfter(base, change), ...files.map(toFile)]);
  checkClashes(result.map(({ path }) => path));
  return result;
}

function skillFileAfter(base: SkillFile[], change: Change): SkillFile {
  const { name, description, instructions } = change;
  let text = skillText(base) ?? withField('', 'name', name);
  if (description !== undefined) text = withField(text, 'description', checked(description));
  if (instructions !== undefined) {
    if (instructions.trim() === '') throw badInput('The instructions are empty.');
    if (hasFrontMatter(instructions)) {
      throw badInput(
        'Give the instructions without front matter: only the description can be set there.',
      );
    }
    text = withBody(text, instructions);
  }
  const path = skillFileName(base.map((file) => file.path)) ?? SKILL_FILE;
  return { path, content: Buffer.from(text) };
}

function checked(description: string): string {
  const line = oneLine(visible(description));
  if (line !== '' && line.length <= MAX_DESCRIPTION_LENGTH) return line;
  throw badInput(`The description must have 1 to ${MAX_DESCRIPTION_LENGTH} characters.`);
}

function toFile({ path, content }: TextFile): SkillFile {
  return {
    path,
    content: Buffer.from(content),
    ...(content.startsWith('#!') && { executable: true }),
  };
}

function checkPath(path: string): void {
  const [folder = '', ...names] = path.split('/');
  const isPlain = names.every((name) => PLAIN_NAME.test(name) && !RESERVED_NAME.test(name));
  if (FOLDERS.includes(folder) && isPlain && names.length > 0 && names.length < MAX_DEPTH) return;
  throw badInput(
    `${JSON.stringify(path)} cannot be written. Use a plain path like scripts/count.py, under ` +
      `one of: ${FOLDERS.join(', ')}. SKILL.md is made from the description and instructions.`,
  );
}

/** No path may be both a file and a folder, or two files where case is ignored. */
function checkClashes(paths: string[]): void {
  const byFoldedCase = new Map(paths.map((path) => [path.toLowerCase(), path]));
  for (const path of paths) {
    const names = path.toLowerCase().split('/');
    const holders = names.map((_, at) => byFoldedCase.get(names.slice(0, at + 1).join('/')));
    const other = holders.find((holder) => holder !== undefined && holder !== path);
    if (other) throw badInput(`${path} and ${other} cannot both exist.`);
  }
}

function checkSize({ instructions = '', files = [] }: Change): void {
  const texts = [instructions, ...files.map(({ content }) => content)];
  const bytes = sum(texts, Buffer.byteLength);
  if (files.length <= LIMITS.agentWriteFiles && bytes <= LIMITS.agentWrite) return;
  throw badInput(
    `One write may hold ${LIMITS.agentWriteFiles} files and ${inMegabytes(LIMITS.agentWrite)}.`,
  );
}
