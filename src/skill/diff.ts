import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { changedFiles, isText, textIn } from './files.ts';
import type { SkillFile } from './skill.ts';

/** The cost of a diff grows with the square of this. */
const MOST_CHANGED_LINES = 2000;

/** A unified diff, which `git apply` reads. A binary or wholly rewritten file is only named. */
export function diffOf(before: SkillFile[], after: SkillFile[]): string {
  const [earlier, later] = [byPath(before), byPath(after)];
  const changed = byPath([...changedFiles(before, after), ...changedFiles(after, before)]);
  return [...changed.keys()]
    .sort()
    .map((path) => fileDiff(path, earlier.get(path), later.get(path)))
    .join('');
}

const byPath = (files: SkillFile[]) => new Map(files.map((file) => [file.path, file]));

function fileDiff(path: string, before?: SkillFile, after?: SkillFile): string {
  const [from, to] = [before ? `a/${path}` : '/dev/null', after ? `b/${path}` : '/dev/null'];
  const named = `Files ${from} and ${to} differ\n`;
  if ([before, after].some((file) => file && !isText(file))) return named;
  const [old = '', fresh = ''] = [before, after].map((file) => file && textIn(file));
  const options = {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
    maxEditLength: MOST_CHANGED_LINES,
  };
  return createTwoFilesPatch(from, to, old, fresh, undefined, undefined, options) ?? named;
}
