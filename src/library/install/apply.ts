import { rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { problemOf } from '../../hosts/problem.ts';
import { removeTempFiles } from '../../store/replace-file.ts';
import { findPaths } from '../../text/file.ts';
import { contentId } from '../../text/hash.ts';
import { missingFolders, realPathSoFar, saveFile } from '../disk.ts';
import type { Workspace } from '../workspace.ts';
import { binaryPath } from './machine.ts';
import { hostsFolder, type InstalledFile, type Manifest, writeManifest } from './manifest.ts';
import { type Edit, type HostPlan, isChange } from './plan.ts';

/** Carries out a plan and records it. A file that cannot be written joins the plan's problems. */
export function applyPlan(
  workspace: Workspace,
  manifest: Manifest,
  { host, catalog, edits, problems }: HostPlan,
): void {
  const installed = manifest.hosts[host.name] ?? { binary: binaryPath(), files: [] };
  const files = new Map(installed.files.map((file) => [file.path, file]));

  /** Saved before the file is touched, so that after a crash `uninstall` can still undo it. */
  function announce(record: InstalledFile, { before }: Edit): void {
    const replaced = before === undefined ? undefined : contentId(before);
    const announced = new Map(files).set(record.path, { ...record, replaced });
    manifest.hosts[host.name] = { ...installed, files: [...announced.values()] };
    manifest.folders.push(...missingFolders(dirname(record.path)));
    writeManifest(workspace, manifest);
  }

  for (const edit of edits) {
    const { path } = edit.file;
    try {
      removeTempFiles(dirname(realPathSoFar(path)));
      const record = recordOf(workspace, edit);
      if (record && isChange(edit)) announce(record, edit);
      if (isChange(edit)) write(edit);
      if (record) files.set(path, record);
      else files.delete(path);
    } catch (error) {
      problems.push(problemOf(path, error));
    }
  }

  manifest.hosts[host.name] = { binary: binaryPath(), files: [...files.values()], catalog };
  if (!catalog && files.size === 0) delete manifest.hosts[host.name];
  writeManifest(workspace, manifest);
}

/** A config can hold secrets, so only the backups that `uninstall` would give back are kept. */
export function dropSpareBackups(workspace: Workspace, { hosts }: Manifest): void {
  removeTempFiles(backupFolder(workspace));
  const files = Object.values(hosts).flatMap((host) => host.files);
  const needed = new Set(files.map(({ original }) => basename(original ?? '')));
  for (const backup of findPaths(backupFolder(workspace))) {
    if (!needed.has(basename(backup))) rmSync(backup, { force: true });
  }
}

function write({ file: { path }, after }: Edit): void {
  if (after === undefined) rmSync(path);
  else saveFile(path, after);
}

function recordOf(workspace: Workspace, { file, after, undo }: Edit): InstalledFile | undefined {
  if (!undo) return undefined;
  const { path, format, blank } = file;
  const original = undo.text === undefined ? undefined : backUp(workspace, path, undo.text);
  return { path, format, blank, written: contentId(after ?? ''), original };
}

export const backupFolder = (workspace: Workspace) => join(hostsFolder(workspace), 'backups');

function backUp(workspace: Workspace, path: string, text: string): string {
  const backup = join(backupFolder(workspace), `${contentId(path, text)}-${basename(path)}`);
  saveFile(backup, text);
  return backup;
}
