import { posix } from 'node:path';
import { mostCommon } from '../../text/tally.ts';

// Where a skill lies in the team's repository says where it applies.

const USUAL_PARENT = 'skills';
const OF_A_REPOSITORY = /^repositories\/([^/]+\/.+)\/[^/]+$/;

export const sourceAt = (url: string, folder: string) => `${url}#${folder}`;
export const folderOf = (url: string, source: string) => source.slice(sourceAt(url, '').length);
export const pathIn = (folder: string, path: string) => (folder ? `${folder}/${path}` : path);

export function partsOf(source: string): { url: string; folder: string } {
  const [url = ''] = source.split('#');
  return { url, folder: folderOf(url, source) };
}

/** The remote, as `host/path`, of the repository that this folder's skill is confined to. */
export function repositoryOf(folder: string): string | undefined {
  return OF_A_REPOSITORY.exec(folder)?.[1]?.toLowerCase();
}

/** A skill that applies everywhere goes where most of the others are. */
export function folderForNew(name: string, repository: string | undefined, others: string[]) {
  if (repository) return `repositories/${repository}/${name}`;
  const global = others.filter((folder) => folder !== '' && !repositoryOf(folder));
  const parent = mostCommon(global.map((folder) => posix.dirname(folder))) ?? USUAL_PARENT;
  return posix.join(parent, name);
}
