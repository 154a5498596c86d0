import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Format } from '../../hosts/setup/declaration.ts';
import { WontedError } from '../../text/error.ts';
import type { Workspace } from '../workspace.ts';
import { replaceFile } from './disk.ts';

/** All that Wonted has put outside its home. It is written in a transaction, to take turns. */
export interface Manifest {
  hosts: Record<string, InstalledHost>;
  /** Published skills, by their folder. */
  copies: Record<string, PublishedCopy>;
  /** The folders that Wonted had to create. */
  folders: string[];
}

export interface InstalledHost {
  binary: string;
  files: InstalledFile[];
  /** Kept here because a later run may lack the variables that moved them. */
  skillFolders: string[];
  catalogBudget?: number;
}

export interface InstalledFile {
  path: string;
  format: Format | 'own';
  blank?: string;
  /** The content id of the text as Wonted left it. */
  written: string;
  /** The backup that holds that text without Wonted's part. A file that it created has none. */
  original?: string;
}

export interface PublishedCopy {
  skill: string;
  version: number;
  digest: string;
  /** How the folder looked when it was last compared with `digest`. */
  stamp: string;
  isEdited: boolean;
}

export const hostsFolder = ({ folder }: Workspace) => join(folder, 'hosts');
const fileOf = (workspace: Workspace) => join(hostsFolder(workspace), 'manifest.json');

export function readManifest(workspace: Workspace): Manifest {
  const path = fileOf(workspace);
  if (!existsSync(path)) return { hosts: {}, copies: {}, folders: [] };
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch (cause) {
    const message = `Cannot read ${path}: ${(cause as Error).message}. Delete it and install again.`;
    throw new WontedError('bad-setting', message, { cause });
  }
}

export function writeManifest(workspace: Workspace, manifest: Manifest): void {
  replaceFile(fileOf(workspace), `${JSON.stringify(manifest, null, 2)}\n`);
}
