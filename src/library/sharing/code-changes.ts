import { changedFiles, textIn } from '../../skill/files.ts';
import type { SkillFile } from '../../skill/skill.ts';

const FENCE = /^\s*(?:```|~~~)/;
const CODE_OR_ADDRESS = /^(?: {4}|\t)|`|:\/\//;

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
  const end = frontMatterEnd(lines);
  const code = lines.slice(0, end).filter((line) => !line.startsWith('description:'));
  let isFenced = false;
  for (const line of lines.slice(end)) {
    if (FENCE.test(line)) isFenced = !isFenced;
    if (isFenced || CODE_OR_ADDRESS.test(line)) code.push(line);
  }
  return code.join('\n');
}

function frontMatterEnd(lines: string[]): number {
  const isRule = (line = '') => line.startsWith('---');
  return isRule(lines[0]) ? lines.slice(1).findIndex(isRule) + 1 : 0;
}
