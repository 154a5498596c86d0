import { dirname } from 'node:path';
import { type Problem, problemOf } from '../../hosts/problem.ts';
import { readSkillFolder, type SkillFolder } from '../../skill/folder.ts';
import type { EditedProposal } from '../../skill/proposal.ts';
import { loadSkills, type StoredSkill } from '../../store/skills.ts';
import { loadVersion } from '../../store/versions.ts';
import { isTaken, missingFolders, removeEmptyFolders } from '../disk.ts';
import { submitOne } from '../gate/gate.ts';
import {
  catalogsOf,
  type Manifest,
  type PublishedCopy,
  readManifest,
  writeManifest,
} from '../install/manifest.ts';
import { hasCopy, removeCopy, stampOf, writeCopy } from '../publishing/working-copy.ts';
import type { Workspace } from '../workspace.ts';
import { chooseCopies } from './choose.ts';
import { isPrivate, publicDigest, publicFiles } from './content.ts';

/** The stamp of a copy that is being written or removed. No folder has it. */
const UNFINISHED = '';

/**
 * Brings the hosts' skill folders into line with the library. Call it in a transaction.
 * What goes wrong is kept in the manifest, and stops nothing else.
 */
export async function publishToHosts(workspace: Workspace): Promise<void> {
  const manifest = readManifest(workspace);
  const wanted = await chooseCopies(workspace, catalogsOf(manifest), manifest.copies);
  const problems: Problem[] = [];
  for (const folder of new Set([...Object.keys(manifest.copies), ...wanted.keys()])) {
    try {
      await noticeEdit(workspace, manifest, folder);
      await updateCopy(workspace, manifest, folder, wanted.get(folder));
    } catch (error) {
      problems.push(problemOf(folder, error));
    }
  }
  const folders = removeEmptyFolders(manifest.folders);
  writeManifest(workspace, { ...manifest, folders, problems });
}

async function noticeEdit(workspace: Workspace, { copies }: Manifest, folder: string) {
  const copy = copies[folder];
  const stamp = stampOf(folder);
  if (!copy || copy.stamp === stamp) return;
  // A folder that is gone is filled again. One that has lost only its SKILL.md is not ours.
  if (!hasCopy(folder)) {
    if (copy.stamp === UNFINISHED) removeCopy(folder, copy.files);
    delete copies[folder];
    return;
  }
  const found = readSkillFolder(folder);
  const digest = publicDigest(found.files);
  const edit = digest === copy.digest && found.leftOut.length === 0 ? undefined : digest;
  if (edit && edit !== copy.edit) await propose(workspace, copy.name, folder, found);
  copies[folder] = { ...copy, stamp, edit };
}

async function propose(workspace: Workspace, name: string, folder: string, found: SkillFolder) {
  const [skill] = await loadSkills(workspace.store, { name, state: 'active' });
  if (!skill) return;
  const { files, procedure } = await loadVersion(workspace.store, skill);
  const proposal: EditedProposal = {
    origin: 'edited',
    action: 'write',
    reason: `its copy in ${folder} was edited`,
    name,
    description: found.description,
    files: [...found.files.filter((file) => !isPrivate(file)), ...files.filter(isPrivate)],
    procedure,
    takesOver: true,
    needsApproval: `its copy in ${folder} was edited`,
  };
  await submitOne(workspace, proposal, skill);
}

async function updateCopy(
  workspace: Workspace,
  manifest: Manifest,
  folder: string,
  skill: StoredSkill | undefined,
): Promise<void> {
  const { copies } = manifest;
  const copy = copies[folder];
  if (copy && copy.version === skill?.version) return;
  const files = skill ? publicFiles(skill, (await loadVersion(workspace.store, skill)).files) : [];
  const digest = publicDigest(files);

  if (copy?.edit && copy.edit !== digest) return;
  if (copy && !copy.edit) {
    announce(workspace, manifest, folder, copy);
    removeCopy(folder, copy.files);
  }
  if (!copy && isTaken(folder)) return;
  delete copies[folder];
  if (!skill) return;

  manifest.folders.push(...missingFolders(dirname(folder)));
  const { name, version } = skill;
  const written = { name, version, digest, files: files.map(({ path }) => ({ path })) };
  announce(workspace, manifest, folder, written);
  writeCopy(folder, files);
  copies[folder] = { ...written, stamp: stampOf(folder) };
}

/** Saved before the folder is touched, so that after a crash it is still known to be ours. */
function announce(
  workspace: Workspace,
  manifest: Manifest,
  folder: string,
  copy: Omit<PublishedCopy, 'stamp'>,
): void {
  manifest.copies[folder] = { ...copy, stamp: UNFINISHED };
  writeManifest(workspace, manifest);
}
