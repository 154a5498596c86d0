import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { objectOf, parseOrUndefined } from '../../hosts/json.ts';
import { pathsIn, readOwn, withFolder } from '../../store/own-files.ts';
import { replaceFile } from '../../store/replace-file.ts';
import { NO_REVISION, type Revision } from '../../store/revisions.ts';
import type { Workspace } from '../workspace.ts';

// What one home knows of its own files. It is kept beside them, since homes may share a database.

/** The revision that the index and the working copies were last brought up to. */
interface Followed extends Revision {
  /** Where they were then. The index names the paths of the copies. */
  folder: string;
}

const followedPath = ({ folder }: Pick<Workspace, 'folder'>) => join(folder, 'revision.json');

export function readFollowed(workspace: Pick<Workspace, 'folder'>): Followed {
  const recorded = objectOf(parseOrUndefined(readOwn(followedPath(workspace))));
  return { ...NO_REVISION, folder: workspace.folder, ...recorded };
}

export function writeFollowed(workspace: Workspace, followed: Followed): void {
  replaceFile(withFolder(followedPath(workspace)), JSON.stringify(followed));
}

/** What a working copy holds, and how its folder looked when it last matched that. */
export interface CopyRecord {
  id: string;
  version: number;
  /** Of that version. After an erasure, another may get the same id and number. */
  proposal: string;
  stamp: string;
}

const RECORDS = 'copies';
const recordPath = (copy: string) => join(copy, '..', '..', RECORDS, basename(copy));

export function recordOf(copy: string): CopyRecord | undefined {
  const record = parseOrUndefined(readOwn(recordPath(copy))) as CopyRecord | undefined;
  return record?.id ? record : undefined;
}

export function writeRecord(copy: string, record: CopyRecord): void {
  replaceFile(withFolder(recordPath(copy)), JSON.stringify(record));
}

export function dropRecord(copy: string): void {
  rmSync(recordPath(copy), { force: true });
}

export function recordedNames({ folder }: Workspace): string[] {
  return pathsIn(join(folder, RECORDS)).map((path) => basename(path));
}
