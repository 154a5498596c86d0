import { structuredPatch } from 'diff';
import type { Host, UserPlaces } from '../../hosts/host.ts';
import { redact } from '../../text/redact.ts';
import { transact, type Workspace } from '../workspace.ts';
import { applyPlan, backupFolder } from './apply.ts';
import { removeEmptyFolders } from './disk.ts';
import { hostNamed, presentHosts } from './machine.ts';
import { readManifest, writeManifest } from './manifest.ts';
import { type Edit, type HostPlan, isChange, planHost } from './plan.ts';
import type { FileChange, SetupOptions, SetupReport } from './report.ts';

interface Job {
  user: UserPlaces;
  hosts: Host[];
  isLeaving: boolean;
}

export function install(workspace: Workspace, user: UserPlaces, options: SetupOptions = {}) {
  const hosts = options.hosts?.map(hostNamed) ?? presentHosts(user);
  return carryOut(workspace, { user, hosts, isLeaving: false }, options);
}

export function uninstall(workspace: Workspace, user: UserPlaces, options: SetupOptions = {}) {
  const known = Object.keys(readManifest(workspace).hosts);
  const hosts = (options.hosts ?? known).map(hostNamed);
  return carryOut(workspace, { user, hosts, isLeaving: true }, options);
}

async function carryOut(outside: Workspace, job: Job, { confirm }: SetupOptions) {
  const preview = reportOf(outside, await plansFor(outside, job));
  if (job.hosts.length === 0 || (confirm && !(await confirm(preview)))) return preview;

  return transact(outside, async (workspace): Promise<SetupReport> => {
    // Planned again, because a running host may have written its files while the user read.
    const plans = await plansFor(workspace, job);
    const manifest = readManifest(workspace);
    for (const plan of plans) applyPlan(workspace, job.user, manifest, plan);
    writeManifest(workspace, { ...manifest, folders: removeEmptyFolders(manifest.folders) });
    return { ...reportOf(workspace, plans), applied: true };
  });
}

function plansFor(workspace: Workspace, { user, hosts, isLeaving }: Job): Promise<HostPlan[]> {
  const installed = readManifest(workspace).hosts;
  return Promise.all(
    [...new Set(hosts)].map((host) =>
      planHost(workspace, user, host, { installed: installed[host.name], isLeaving }),
    ),
  );
}

function reportOf(workspace: Workspace, plans: HostPlan[]): SetupReport {
  const hosts = plans.map(({ host: { name, title }, setup, edits }) => {
    const changes = edits.filter(isChange).map(changeOf);
    return {
      name,
      title,
      changes,
      approval: changes.length > 0 ? setup?.approval?.how : undefined,
    };
  });
  const problems = plans.flatMap((plan) => plan.problems);
  const skills = { published: [], removed: [] };
  return { applied: false, hosts, skills, backups: backupFolder(workspace), problems };
}

function changeOf({ file: { path }, before, after }: Edit): FileChange {
  const { hunks } = structuredPatch(path, path, before ?? '', after ?? '', '', '', { context: 0 });
  const lines = hunks.flatMap((hunk) => hunk.lines).filter((line) => /^[+-]/.test(line));
  const diff = lines.map((line) => redact(line.trimEnd()));
  if (before === undefined) return { path, action: 'create', diff };
  return { path, action: after === undefined ? 'delete' : 'edit', diff };
}
