import { join } from 'node:path';
import type { Problem } from '../../hosts/problem.ts';
import type { Format } from '../../hosts/setup/declaration.ts';
import { readSavedJson } from '../../store/json-file.ts';
import { saveFile } from '../disk.ts';
import type { Workspace } from '../workspace.ts';

/** All that Wonted has put outside its home. It is written in a transaction, to take turns. */
export interface Manifest {
  hosts: Record<string, InstalledHost>;
  /** Published skills, by their folder. */
  copies: Record<string, PublishedCopy>;
  /** The folders that Wonted had to create. */
  folders: string[];
  /** What went wrong when skills were last published. */
  problems: Problem[];
}

export interface InstalledHost {
  binary: string;
  files: InstalledFile[];
  /** Kept here because a later run may lack the variables that moved its folders. */
  catalog?: Catalog;
}

/** Where a host finds skills, and how many characters of them it lists. */
export interface Catalog {
  folder: string;
  skillFolders: string[];
  budget?: number;
}

export interface InstalledFile {
  path: string;
  format: Format | 'own';
  blank?: string;
  /** The content id of the text as Wonted left it. */
  written: string;
  /** That of the text before, for as long as it is not known whether the write took place. */
  replaced?: string;
  /** The backup that holds that text without Wonted's part. A file that it created has none. */
  original?: string;
}

export interface PublishedCopy {
  name: string;
  version: number;
  files: { path: string }[];
  /** Of the files that were written, and of those that an edit has left there instead. */
  digest: string;
  edit?: string;
  /** How the folder looked when it was last read. */
  stamp: string;
}

export const hostsFolder = ({ folder }: Workspace) => join(folder, 'hosts');
const manifestFile = (workspace: Workspace) => join(hostsFolder(workspace), 'manifest.json');

export const catalogsOf = ({ hosts }: Manifest) =>
  Object.values(hosts).flatMap(({ catalog }) => catalog ?? []);

/** The folders of the published copies that the user has edited. */
export const editedCopies = ({ copies }: Pick<Manifest, 'copies'>) =>
  Object.keys(copies).filter((folder) => copies[folder]?.edit);

export function readManifest(workspace: Workspace): Manifest {
  const kept = readSavedJson<Manifest>(manifestFile(workspace), 'run: wonted install');
  return { hosts: {}, copies: {}, folders: [], problems: [], ...kept };
}

export function writeManifest(workspace: Workspace, manifest: Manifest): void {
  saveFile(manifestFile(workspace), `${JSON.stringify(manifest, null, 2)}\n`);
}
