import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { hookPath } from '../../hook/files.ts';
import { changedFolder } from '../../hook/written.ts';
import { TURNS } from '../../recall/context-files.ts';
import { pathsIn, readOwn } from '../../store/own-files.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { lessonsFolder } from '../agent-state/lessons.ts';
import { readManifest, writeManifest } from '../install/manifest.ts';
import { dropFromMirror } from '../notes/notes-file.ts';
import { copyFolder, eraseCopy, hasCopy, removeCopy } from '../publishing/working-copy.ts';
import { indexFolder, type Workspace } from '../workspace.ts';
import type { Loss } from './loss.ts';
import type { Remarks } from './remarks.ts';

export const removePath = (path: string) => rmSync(path, { recursive: true, force: true });

/** Their edits must have been adopted before. */
export function removeCopies(workspace: Workspace, skills: StoredSkill[]): void {
  for (const skill of skills) eraseCopy(copyFolder(workspace, skill));
  const manifest = readManifest(workspace);
  const names = new Set(skills.map(({ name }) => name));
  const published = Object.entries(manifest.copies).filter(([, { name }]) => names.has(name));
  for (const [folder, { files }] of published) {
    removeCopy(folder, files);
    delete manifest.copies[folder];
  }
  if (published.length > 0) writeManifest(workspace, { ...manifest, problems: [] });
}

export function removeMirrored(workspace: Workspace, notes: Remarks['notes']): void {
  for (const note of notes) {
    const folder = copyFolder(workspace, { name: note.skillName });
    if (hasCopy(folder)) dropFromMirror(folder, { ...note, at: note.created_at });
  }
}

/** What the hooks hold of files and skills, logs, half-written files, and the output of runs. */
export function removeHookFilesAndDrafts(
  workspace: Workspace,
  { selection, echoesIn }: Loss,
): void {
  const { folder } = workspace;
  const index = indexFolder(workspace);
  const isTempFile = (path: string) => path.endsWith('.tmp');
  const echoes = (path: string) => echoesIn([basename(path), readOwn(path)]).length > 0;
  const paths = [
    ...pathsIn(hookPath(folder, 'sessions')).filter((path) => !path.endsWith('.given')),
    ...[index, hookPath(folder), lessonsFolder(workspace)].flatMap(pathsIn).filter(isTempFile),
    ...pathsIn(join(folder, 'drafts')).filter((path) => selection.isEverything || echoes(path)),
    changedFolder(folder),
    hookPath(folder, 'errors.jsonl'),
    hookPath(folder, 'last-learn.json'),
    join(index, TURNS),
  ];
  for (const path of paths) removePath(path);
}
