import { basename, join, relative, resolve, sep } from 'node:path';
import { problemOf } from '../../hosts/problem.ts';
import { withScratch } from '../../sandbox/scratch.ts';
import { findSkillFolders } from '../../skill/folder.ts';
import { skillName } from '../../skill/name.ts';
import type { AddedProposal } from '../../skill/proposal.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { skillsFrom } from '../../store/skill-subsets.ts';
import { loadVersion } from '../../store/versions.ts';
import { type Reading, readFolders } from '../adding/read-folders.ts';
import { isLitter } from '../publishing/edits.ts';
import { writeCopy } from '../publishing/working-copy.ts';
import type { Workspace } from '../workspace.ts';
import { hasOtherCode } from './code-changes.ts';
import { fetchRepository, withoutLogin } from './git.ts';
import { isGitUrl } from './source.ts';
import { unpack } from './unpack.ts';

/** Adds the skills of an archive or a git URL to a reading. One that is not safe adds a problem. */
export async function readRemote(workspace: Workspace, given: string, reading: Reading) {
  const origin = isGitUrl(given) ? withoutLogin(given) : resolve(given);
  try {
    const files = await (isGitUrl(given) ? fetchRepository(given, workspace.env) : unpack(given));
    const { proposals, problems } = await withScratch(async (scratch) =>
      readFiles(workspace, files, origin, scratch),
    );
    reading.problems.push(...problems);
    reading.proposals.push(...(await withApprovals(workspace, proposals)));
  } catch (error) {
    const { cause } = problemOf(origin, error);
    reading.problems.push({ path: origin, cause: withoutLogin(cause) });
  }
}

/** Hidden files are dropped: they could pass for the user's notes, and are easy to overlook. */
export function readFiles(
  workspace: Workspace,
  files: SkillFile[],
  origin: string,
  scratch: string,
) {
  const root = join(scratch, skillName(basename(origin).replace(/\..*/s, '')));
  writeCopy(
    root,
    files.filter(({ path }) => !isLitter(basename(path))),
  );
  const sourceOf = (folder: string) => `${origin}#${relative(root, folder).replaceAll(sep, '/')}`;
  const { folders, skipped } = findSkillFolders([root]);
  const { proposals, problems } = readFolders(workspace, folders);
  return {
    proposals: proposals.map((proposal) => {
      const source = sourceOf(proposal.source);
      const shown = proposal.files.filter(({ path }) => !isLitter(path));
      return { ...proposal, source, reason: `added from ${origin}`, files: shown };
    }),
    problems: [...skipped, ...problems].map(({ path, cause }) => ({ path: sourceOf(path), cause })),
  };
}

async function withApprovals({ store }: Workspace, proposals: AddedProposal[]) {
  const skills = await skillsFrom(store, proposals);
  const seen = skills.filter(({ state }) => state === 'active' || state === 'dormant');
  const bySource = new Map(seen.map((skill) => [skill.source, skill]));
  const judged: AddedProposal[] = [];
  for (const proposal of proposals) {
    const known = bySource.get(proposal.source);
    const earlier = known && (await loadVersion(store, known)).files;
    judged.push({ ...proposal, needsApproval: causeToReview(proposal.files, earlier) });
  }
  return judged;
}

export function causeToReview(files: SkillFile[], seen?: SkillFile[]): string | undefined {
  if (!seen) return 'it comes from elsewhere, and you have not seen it';
  return hasOtherCode(files, seen) ? 'its code has changed since you saw it' : undefined;
}
