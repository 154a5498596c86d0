import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { replaceFile } from '../../../store/replace-file.ts';
import { contains } from '../../tools/paths.ts';
import { filesUnder } from '../task.ts';

/** Folders of a container, each with the one that stands for it here. */
export type Places = Record<string, string>;

const ABSOLUTE_PATH = /(?<![\w./~}-])(?:\/[\w.-]*\w)+/g;
const MAX_TEXT_BYTES = 1_000_000;

export const absolutePathsIn = (text: string) =>
  [...text.matchAll(ABSOLUTE_PATH)].map(([path]) => path);

export function relocate(text: string, places: Places): string {
  return text.replace(ABSOLUTE_PATH, (path) => {
    const [from, to] = Object.entries(places).find(([folder]) => contains(folder, path)) ?? [];
    return from ? to + path.slice(from.length) : path;
  });
}

export function relocateFiles(folder: string, places: Places): void {
  for (const path of filesUnder(folder)) {
    const { size, mode } = statSync(path);
    if (size > MAX_TEXT_BYTES) continue;
    const bytes = readFileSync(path);
    if (!isUtf8(bytes) || bytes.includes(0)) continue;
    replaceFile(path, relocate(bytes.toString(), places), { mode });
  }
}
