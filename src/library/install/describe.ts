import { structuredPatch } from 'diff';
import { redact } from '../../text/redact.ts';
import { chooseCopies } from '../host-copies/choose.ts';
import type { Workspace } from '../workspace.ts';
import { editedCopies, readManifest } from './manifest.ts';
import { type Edit, type HostPlan, isChange } from './plan.ts';
import type { FileChange, SetupReport } from './report.ts';

/** Plans as the user is shown them. */
export async function reportOf(workspace: Workspace, plans: HostPlan[]): Promise<SetupReport> {
  const hosts = plans.map(({ host: { name, title }, approval, edits }) => {
    const changes = edits.filter(isChange).map(changeOf);
    return { name, title, changes, ...(changes.length > 0 && { approval }) };
  });
  const problems = plans.flatMap((plan) => plan.problems);
  const skills = await skillChanges(workspace, plans);
  return { applied: false, hosts, skills, problems };
}

async function skillChanges(workspace: Workspace, plans: HostPlan[]) {
  const { hosts, copies } = readManifest(workspace);
  const catalogs = new Map(Object.entries(hosts).map(([name, { catalog }]) => [name, catalog]));
  for (const { host, catalog } of plans) catalogs.set(host.name, catalog);
  const wanted = await chooseCopies(
    workspace,
    [...catalogs.values()].flatMap((it) => it ?? []),
    copies,
  );
  return difference(Object.keys(copies), [...wanted.keys(), ...editedCopies({ copies })]);
}

export function difference(before: string[], after: string[]): SetupReport['skills'] {
  return {
    published: after.filter((folder) => !before.includes(folder)),
    removed: before.filter((folder) => !after.includes(folder)),
  };
}

function changeOf({ file: { path }, before, after }: Edit): FileChange {
  const { hunks } = structuredPatch(path, path, before ?? '', after ?? '', '', '', { context: 0 });
  const lines = hunks.flatMap((hunk) => hunk.lines).filter((line) => /^[+-]/.test(line));
  const diff = lines.map((line) => redact(line.trimEnd()));
  if (before === undefined) return { path, action: 'create', diff };
  return { path, action: after === undefined ? 'delete' : 'edit', diff };
}
