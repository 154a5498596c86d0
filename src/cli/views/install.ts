import type { FileChange, HostChanges, SetupReport } from '../../library/install/report.ts';
import type { Section } from '../output.ts';
import { accent, faint, paragraph, section } from './layout.ts';
import { shortPath } from './words.ts';

export function hasChanges({ hosts, skills, scheduler }: SetupReport): boolean {
  const changes = [hosts.flatMap((host) => host.changes), skills.published, skills.removed];
  return changes.flat().length > 0 || scheduler !== undefined;
}

export const view = (report: SetupReport) => [...planView(report), ...outcome(report)];

export function planView(report: SetupReport): Section[] {
  const { published, removed } = report.skills;
  const copies = [
    ...published.map((folder) => `  copy ${accent(shortPath(folder))}`),
    ...removed.map((folder) => `  delete ${accent(shortPath(folder))}`),
  ];
  const { scheduler } = report;
  const entry = scheduler ? [`  ${scheduler.action} ${accent(scheduler.entry)}`] : [];
  return [...report.hosts.map(hostSection), section('Skills', copies), section('Scheduler', entry)];
}

export function outcome(report: SetupReport): Section[] {
  if (!hasChanges(report)) return [['Nothing to change.']];
  if (!report.applied) return [['Nothing was changed. To make these changes, add --yes.']];
  const approvals = report.hosts.flatMap(({ title, approval }) =>
    approval ? paragraph(`${title} skips new hooks until you approve them. ${approval}`) : [],
  );
  const done = report.backups
    ? `Done. Until you uninstall, your files as they were are kept in ${shortPath(report.backups)}.`
    : 'Done.';
  return [[...paragraph(done), ...approvals]];
}

function hostSection({ title, changes }: HostChanges): Section {
  return section(title, changes.length > 0 ? changes.flatMap(fileLines) : [faint('  no change')]);
}

function fileLines({ path, action, diff }: FileChange): string[] {
  return [`  ${action} ${accent(shortPath(path))}`, ...diff.map((line) => `    ${line}`)];
}
