import { isCommandFile } from '../../skill/files.ts';
import { forbidsModelUse } from '../../skill/parse.ts';
import type { SkillFile } from '../../skill/skill.ts';
import type { StoredSkill } from '../../store/skills.ts';

/** Only the user may start it: it is a host's slash command, or its author has said so. */
export function isManual({ source = '', sourceStamp }: StoredSkill, files: SkillFile[]): boolean {
  return (sourceStamp !== undefined && isCommandFile(source)) || forbidsModelUse(files);
}
