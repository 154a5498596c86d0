import { changedFiles, textIn } from '../../skill/files.ts';
import type { SkillFile } from '../../skill/skill.ts';

const FENCE = /^\s*(?:```|~~~)/;

/** Whether these files differ from the earlier ones in more than the prose of their Markdown. */
export function hasOtherCode(files: SkillFile[], earlier: SkillFile[]): boolean {
  const before = new Map(earlier.map((file) => [file.path, file]));
  return changedFiles(files, earlier).some((file) => {
    if (!/\.md$/i.test(file.path) || file.executable) return true;
    const old = before.get(file.path);
    return codeIn(textIn(file)) !== codeIn(old ? textIn(old) : '');
  });
}

/** Front matter counts, because it can grant tools and set hooks. So does an address. */
function codeIn(markdown: string): string {
  const lines = markdown.trimStart().split(/\r?\n/);
  const isFrontMatter = lines[0]?.startsWith('---');
  const end = isFrontMatter ? lines.findIndex((line, at) => at > 0 && line.startsWith('---')) : 0;
  let isFenced = false;
  const code = lines.filter((line, at) => {
    if (FENCE.test(line)) isFenced = !isFenced;
    if (at < end) return !line.startsWith('description:');
    return isFenced || /^(?: {4}|\t)|`|:\/\//.test(line);
  });
  return code.join('\n');
}
