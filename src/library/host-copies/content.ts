import { PROCEDURE_FILE, SKILL_FILE } from '../../skill/files.ts';
import { findBlock } from '../../skill/render.ts';
import type { SkillFile } from '../../skill/skill.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { digestOfFiles } from '../gate/submission.ts';
import { isLitter } from '../publishing/edits.ts';

/** Notes are among the hidden files, and a procedure holds the user's own requests. */
export const isPrivate = ({ path }: SkillFile) => isLitter(path) || path === PROCEDURE_FILE;

/** What a host gets of a skill. */
export function publicFiles({ origin }: StoredSkill, files: SkillFile[]): SkillFile[] {
  return files
    .filter((file) => !isPrivate(file))
    .map((file) => (origin === 'mined' && file.path === SKILL_FILE ? withoutEvidence(file) : file));
}

/** Modes are left out, because Windows keeps none. */
export function publicDigest(files: SkillFile[]): string {
  const shown = files.filter((file) => !isPrivate(file));
  return digestOfFiles(shown.map(({ path, content }) => ({ path, content })));
}

/** The line of evidence is the last paragraph of the block. */
function withoutEvidence(file: SkillFile): SkillFile {
  const block = findBlock(Buffer.from(file.content).toString());
  if (!block) return file;
  const inside = block.inside.replace(/(?<=\n)\r?\n.+\r?\n$/, '');
  return { ...file, content: Buffer.from(block.before + inside + block.after) };
}
