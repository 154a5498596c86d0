import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { rootAbove } from '../../episode/repository.ts';
import { skillText } from '../../skill/files.ts';
import { formatFaults } from '../../skill/format.ts';
import { skillsUsedBy } from '../../skill/procedure/steps.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { loadLineage } from '../../store/lineage.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { loadVersion } from '../../store/versions.ts';
import { badInput } from '../../text/error.ts';
import { asTyped } from '../../text/file.ts';
import { redact } from '../../text/redact.ts';
import { isTaken } from '../disk.ts';
import { hostNamed, presentHosts } from '../install/machine.ts';
import { findAsEdited } from '../publishing/sync.ts';
import { writeCopy } from '../publishing/working-copy.ts';
import type { Workspace } from '../workspace.ts';
import type { ExportOptions, ExportReport } from './api.ts';
import { evidenceLines, wholeVersion } from './from-store.ts';
import { parcelOf } from './parcel.ts';
import { archiveKind } from './source.ts';

const OTHER_ARCHIVE = /\.(?:tar|bz2|xz|zst|7z|rar)$/i;

export async function exportSkill(
  workspace: Workspace,
  name: string,
  options: ExportOptions,
): Promise<ExportReport> {
  const skill = await findAsEdited(workspace, name);
  const written = destinations(workspace, name, options);
  const taken = written.find(isTaken);
  if (taken) throw badInput(`${taken} is there already. Remove it first.`);

  const version = await wholeVersion(workspace, skill);
  requireKept(name, version.files, options.keep);
  const evidence = await evidenceLines(workspace, skill);
  const { files, ...rest } = parcelOf(name, version, evidence, options.keep);
  for (const path of written) await write(path, name, files);
  return {
    name,
    written,
    files: files.map(({ path }) => path),
    ...rest,
    needs: skillsUsedBy(version.procedure),
    faults: formatFaults(name, files),
  };
}

export function requireKept(name: string, files: SkillFile[], keep: string[] = []): void {
  const unknown = keep.find((kept) => !files.some(({ path }) => path === kept));
  if (unknown) throw badInput(`${name} has no file ${unknown} to keep.`);
}

/** Whether an export of this skill, in any of its versions, has this for its `SKILL.md`. */
export async function isExportOf(workspace: Workspace, skill: StoredSkill, text: string) {
  const { id, name } = skill;
  const evidence = await evidenceLines(workspace, skill);
  // Git or an editor may have changed its line ends.
  const plain = (it = '') => redact(asTyped(it).trim());
  for (const { number } of await loadLineage(workspace.store, id)) {
    const version = await loadVersion(workspace.store, { id, version: number });
    if (plain(skillText(parcelOf(name, version, evidence).files)) === plain(text)) return true;
  }
  return false;
}

function destinations(workspace: Workspace, name: string, { out, project, hosts }: ExportOptions) {
  if (project && !out) return skillFoldersIn(workspace, project, hosts).map((it) => join(it, name));
  if (!out || project) throw badInput('Give either `out` or `project`.');
  if (OTHER_ARCHIVE.test(out)) {
    throw badInput(`Cannot write ${out}. Give a .tar.gz, a .zip or a folder.`);
  }
  // The specification wants a skill's folder to have its name.
  return [archiveKind(out) || basename(resolve(out)) === name ? resolve(out) : resolve(out, name)];
}

/** As few as it takes for each host to read one. */
function skillFoldersIn({ env, userHome }: Workspace, cwd: string, names?: string[]): string[] {
  const root = repositoryRoot(cwd);
  const user = { env, home: userHome };
  const hosts = names?.map(hostNamed) ?? presentHosts(user);
  const folders: string[] = [];
  for (const { skills } of hosts.map((host) => host.skillPlaces(user, root))) {
    if (!skills.some((folder) => folders.includes(folder))) folders.push(...skills.slice(0, 1));
  }
  return folders.length > 0 ? folders : [join(root, '.agents', 'skills')];
}

export function repositoryRoot(cwd: string): string {
  const root = rootAbove(resolve(cwd));
  if (root) return root;
  throw badInput(`${resolve(cwd)} is not in a git repository.`);
}

async function write(path: string, name: string, files: SkillFile[]): Promise<void> {
  const kind = archiveKind(path);
  // They are made here, because a working copy's folders are private.
  const inner = kind ? [path] : files.map((file) => join(path, file.path));
  for (const file of inner) mkdirSync(dirname(file), { recursive: true });
  if (!kind) return writeCopy(path, files);
  const { packTar, packZip } = await import('./pack.ts');
  writeFileSync(path, await (kind === 'tar' ? packTar : packZip)(name, files), { flag: 'wx' });
}
