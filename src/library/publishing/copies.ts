import { existsSync } from 'node:fs';
import { NOTES_FILE } from '../../skill/files.ts';
import { loadNotes, type StoredNote } from '../../store/notes.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { loadVersion, loadVersions, type Version } from '../../store/versions.ts';
import { dropErasedFromMirror, mirrorNotes, removeMirror } from '../notes/notes-file.ts';
import { hasHeldUpdate } from '../states.ts';
import type { Workspace } from '../workspace.ts';
import { type CopyRecord, dropRecord, recordedNames, recordOf, writeRecord } from './records.ts';
import {
  copyFolder,
  eraseCopy,
  hasCopy,
  isBlocked,
  isTouched,
  removeCopy,
  removeRemains,
  stampOf,
  writeCopy,
} from './working-copy.ts';

/** Its working copy holds an edit by the user that failed its tests. */
export const hasHeldEdit = (skill: StoredSkill, record?: CopyRecord) =>
  hasHeldUpdate(skill) && record?.version === skill.lastVersion;

export function recordCopy(folder: string, version: Version, stamp = stampOf(folder)): void {
  const { skill: id, number, proposal } = version;
  writeRecord(folder, { id, version: number, proposal, stamp });
}

/** Makes each folder hold the wanted version, or nothing. An edit is left to be adopted. */
export async function updateCopies(
  workspace: Workspace,
  skills: StoredSkill[],
  wanted: Map<string, Version>,
): Promise<void> {
  const notes = await notesOf(workspace, skills);
  for (const skill of skills) {
    const folder = copyFolder(workspace, skill);
    if (isBlocked(folder) || isTouched(folder)) continue;
    const present = hasCopy(folder) ? recordOf(folder) : undefined;
    // The user may be in the middle of that edit.
    if (hasHeldEdit(skill, present)) continue;

    if (!present) await clearRemains(workspace, folder);

    const version = wanted.get(skill.id);
    const itsNotes = notes.get(skill.id) ?? [];
    const isOutdated = present?.version !== version?.number;
    if (present && isOutdated) await takeAway(workspace, folder, present, itsNotes);
    if (!version) continue;
    if (isOutdated) writeCopy(folder, version.files);
    // A skill that was added with a file of this name keeps it as it is.
    if (!hasOwnNotes(version)) mirrorNotes(folder, itsNotes);
    recordCopy(folder, version);
  }
}

/** Takes out what has been erased or renamed, perhaps by another home. Give it all the skills. */
export async function sweepCopies(workspace: Workspace, skills: StoredSkill[]): Promise<void> {
  const copies = recordedNames(workspace).flatMap((name) => {
    const folder = copyFolder(workspace, { name });
    const record = recordOf(folder);
    return record ? [{ name, folder, record }] : [];
  });
  const names = new Map(skills.map(({ id, name }) => [id, name]));
  const notes = await notesOf(workspace, skills);
  for (const { name, folder, record } of copies) {
    const version = (await loadVersions(workspace.store, [record])).get(record.id);
    if (version?.proposal !== record.proposal) {
      eraseCopy(folder);
      continue;
    }
    const itsNotes = notes.get(record.id) ?? [];
    const isAsRecorded = hasCopy(folder) && !isTouched(folder);
    if (!hasOwnNotes(version)) dropErasedFromMirror(folder, itsNotes);
    if (!isAsRecorded) continue;
    if (names.get(record.id) === name) recordCopy(folder, version);
    else await takeAway(workspace, folder, record, itsNotes);
  }
}

async function takeAway(
  { store }: Workspace,
  folder: string,
  record: CopyRecord,
  notes: StoredNote[],
): Promise<void> {
  const { files } = await loadVersion(store, record);
  removeMirror(folder, notes);
  removeCopy(folder, files);
  dropRecord(folder);
}

/** The files of an earlier version would otherwise pass for those of the next. */
async function clearRemains({ store }: Workspace, folder: string): Promise<void> {
  const record = existsSync(folder) ? recordOf(folder) : undefined;
  const version = record && (await loadVersions(store, [record])).get(record.id);
  if (version) removeRemains(folder, version.files);
}

const hasOwnNotes = ({ files }: Version) => files.some(({ path }) => path === NOTES_FILE);

function notesOf({ store }: Workspace, skills: StoredSkill[]) {
  const ids = skills.map(({ id }) => id);
  return loadNotes(store, ids);
}
