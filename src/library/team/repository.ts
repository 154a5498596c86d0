import { posix } from 'node:path';
import type { Problem } from '../../hosts/problem.ts';
import { PROCEDURE_FILE, skillFileName } from '../../skill/files.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { messageOf, WontedError } from '../../text/error.ts';
import { Contents } from '../sharing/archive-contents.ts';
import { FETCHED, fetchTip, type Git, withoutLogin } from '../sharing/git.ts';

export const BRANCH_PREFIX = 'wonted/';

/** The team's repository at one moment. */
export interface Snapshot {
  /** An empty repository has none. */
  defaultBranch?: string;
  branches: string[];
  /** The folders that hold a skill, whether or not it can be read. The top is `''`. */
  folders: string[];
  /** The files in those folders. */
  files: SkillFile[];
  problems: Problem[];
}

interface Entry {
  mode: string;
  id: string;
  size: number;
  path: string;
}

const NOT_FILES: Record<string, string> = {
  120000: 'it is a link, and links are not followed',
  160000: 'it is a submodule, and those are not fetched',
};

/** Its default branch is left at `FETCHED`. */
export async function fetchSnapshot(git: Git, url: string): Promise<Snapshot> {
  try {
    const { defaultBranch, branches } = await branchesAt(git, url);
    if (!defaultBranch) return { branches, folders: [], files: [], problems: [] };
    await fetchTip(git, url, `refs/heads/${defaultBranch}`);
    return { defaultBranch, branches, ...(await skillsInTree(git)) };
  } catch (cause) {
    throw new WontedError('no-download', `Cannot read ${withoutLogin(url)}: ${messageOf(cause)}`);
  }
}

async function branchesAt(git: Git, url: string) {
  const listing = String(await git(['ls-remote', '--symref', '--', url, 'HEAD', 'refs/heads/*']));
  const found = listing.matchAll(/^\w+\trefs\/heads\/(.+)$/gm);
  const branches = [...found].map(([, name = '']) => name);
  const head = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1];
  // A new bare repository may point to a branch that nobody ever pushes.
  const defaultBranch = [head, 'main', 'master'].find((name) => name && branches.includes(name));
  if (!defaultBranch && branches.some((name) => !name.startsWith(BRANCH_PREFIX))) {
    throw new Error('it has no default branch');
  }
  return { defaultBranch, branches };
}

async function skillsInTree(git: Git) {
  const listing = String(await git(['ls-tree', '-r', '-z', '--long', FETCHED]));
  const entries = listing.split('\0').filter(Boolean).map(entryOf);
  const mains = entries.filter(({ path }) => marksSkill(posix.basename(path)));
  const folders = new Set(mains.map(({ path }) => parentOf(path)));
  const isInSkill = (path: string): boolean =>
    path !== '' && (folders.has(parentOf(path)) || isInSkill(parentOf(path)));

  const wanted = entries.filter(({ path }) => isInSkill(path));
  const plain = wanted.filter(({ mode }) => !NOT_FILES[mode]);
  const problems = wanted.flatMap(({ mode, path }) => {
    const cause = NOT_FILES[mode];
    return cause ? [{ path, cause }] : [];
  });
  return { folders: [...folders], files: await filesOf(git, plain), problems };
}

function entryOf(line: string): Entry {
  const tab = line.indexOf('\t');
  const [mode = '', , id = '', size] = line.slice(0, tab).split(/ +/);
  return { mode, id, size: Number(size), path: line.slice(tab + 1) };
}

const marksSkill = (name: string) => name === PROCEDURE_FILE || skillFileName([name]) !== undefined;
const parentOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf('/'), 0));

/** The very bytes. Unlike a checkout or an archive, this obeys no filter in `.gitattributes`. */
async function filesOf(git: Git, entries: Entry[]): Promise<SkillFile[]> {
  const contents = new Contents();
  const admitted = entries.map((it) => ({ ...it, path: contents.admit(it.path, it.size) }));
  const ids = Buffer.from(entries.map(({ id }) => `${id}\n`).join(''));
  const blobs = await git(['cat-file', '--batch'], ids);
  let offset = 0;
  for (const { path, size, mode } of admitted) {
    // Each comes after a line about it, and before a line end.
    const start = blobs.indexOf('\n', offset) + 1;
    contents.addFile(path, blobs.subarray(start, start + size), Number.parseInt(mode, 8));
    offset = start + size + 1;
  }
  return contents.files();
}
