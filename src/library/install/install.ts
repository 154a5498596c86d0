import type { Host, UserPlaces } from '../../hosts/host.ts';
import { type Problem, problemOf } from '../../hosts/problem.ts';
import { findPaths } from '../../text/file.ts';
import { refreshExisting } from '../existing/refresh.ts';
import { publishToHosts } from '../host-copies/publish.ts';
import { publishPending } from '../publishing/sync.ts';
import { transact, type Workspace } from '../workspace.ts';
import { applyPlan, backupFolder, dropSpareBackups } from './apply.ts';
import { difference, reportOf } from './describe.ts';
import { hostNamed, presentHosts } from './machine.ts';
import { editedCopies, type Manifest, readManifest } from './manifest.ts';
import { type HostPlan, planHost } from './plan.ts';
import type { SchedulerChange, SetupOptions, SetupReport } from './report.ts';
import { changeScheduler, entryToAdd, entryToRemove, unscheduledSkills } from './scheduler.ts';

interface Job {
  user: UserPlaces;
  hosts: Host[];
  isLeaving: boolean;
  scheduler?: SchedulerChange;
}

export function install(workspace: Workspace, user: UserPlaces, options: SetupOptions = {}) {
  const hosts = options.hosts?.map(hostNamed) ?? presentHosts(user);
  const scheduler = options.schedule ? entryToAdd(workspace, user) : undefined;
  return carryOut(workspace, { user, hosts, isLeaving: false, scheduler }, options);
}

export function uninstall(workspace: Workspace, user: UserPlaces, options: SetupOptions = {}) {
  // Our entries are known by their command, so they can go even if the manifest was lost.
  const present = presentHosts(user).map(({ name }) => name);
  const known = [...present, ...Object.keys(readManifest(workspace).hosts)];
  const hosts = (options.hosts ?? known).map(hostNamed);
  const scheduler = options.hosts ? undefined : entryToRemove(workspace);
  return carryOut(workspace, { user, hosts, isLeaving: true, scheduler }, options);
}

async function carryOut(outside: Workspace, job: Job, { confirm }: SetupOptions) {
  const { scheduler } = job;
  const preview = { ...(await reportOf(outside, await plansFor(outside, job))), scheduler };
  const hasWork = job.hosts.length > 0 || scheduler;
  if (!hasWork || (confirm && !(await confirm(preview)))) return preview;

  const unread = job.isLeaving ? [] : await refreshExisting(outside, job.user);
  const report = await transact(outside, (workspace) => apply(workspace, job));
  await publishPending(outside);
  const problems = [...report.problems, ...unread];
  try {
    if (scheduler) changeScheduler(outside, job.user, scheduler);
    const unscheduled = job.isLeaving ? undefined : unscheduledSkills(outside);
    return { ...report, scheduler, unscheduled, problems };
  } catch (error) {
    return { ...report, problems: [...problems, problemOf("the system's scheduler", error)] };
  }
}

async function apply(workspace: Workspace, job: Job): Promise<SetupReport> {
  // Planned again, because a running host may have written its files while the user read.
  const plans = await plansFor(workspace, job);
  const manifest = readManifest(workspace);
  for (const plan of plans) applyPlan(workspace, manifest, plan);
  dropSpareBackups(workspace, manifest);
  await publishToHosts(workspace);

  const after = readManifest(workspace);
  const report = await reportOf(workspace, plans);
  const skills = difference(Object.keys(manifest.copies), Object.keys(after.copies));
  const problems = [
    ...report.problems,
    ...after.problems,
    ...(job.isLeaving ? keptCopies(after) : []),
  ];
  const folder = backupFolder(workspace);
  const backups = !job.isLeaving && findPaths(folder).length > 0 ? folder : undefined;
  return { ...report, applied: true, skills, backups, problems };
}

function keptCopies(manifest: Manifest): Problem[] {
  const cause = 'this copy of a skill was edited, so it stays';
  return editedCopies(manifest).map((path) => ({ path, cause }));
}

function plansFor(workspace: Workspace, { user, hosts, isLeaving }: Job): Promise<HostPlan[]> {
  const installed = readManifest(workspace).hosts;
  return Promise.all(
    [...new Set(hosts)].map((host) =>
      planHost(workspace, user, host, { installed: installed[host.name], isLeaving }),
    ),
  );
}
