import type { Problem } from '../../hosts/problem.ts';

export interface SetupOptions {
  /** Host names. Without them: every host that is present. */
  hosts?: string[];
  /** For `install`: also has the system's scheduler call `wonted tick`. */
  schedule?: boolean;
  /** Is shown the changes before any is made. Without it they are made at once. */
  confirm?(plan: SetupReport): Promise<boolean>;
}

export interface SetupReport {
  /** False when the changes were only shown. */
  applied: boolean;
  hosts: HostChanges[];
  /** The folders of the skills that are copied to hosts, and of those that are taken away. */
  skills: { published: string[]; removed: string[] };
  /** After an install, the folder that holds each config as it was without Wonted. */
  backups?: string;
  scheduler?: SchedulerChange;
  /** After an install: the skills that have a schedule, while no scheduler calls `tick`. */
  unscheduled?: string[];
  problems: Problem[];
}

export interface SchedulerChange {
  action: 'add' | 'remove';
  /** The line that is added, or the name of the entry that goes. */
  entry: string;
}

export interface HostChanges {
  name: string;
  title: string;
  changes: FileChange[];
  /** What the user must still do before the host runs the hooks. */
  approval?: string;
}

export interface FileChange {
  path: string;
  action: 'create' | 'edit' | 'delete';
  /** The lines that come and go, each after a plus or a minus. Secrets are redacted. */
  diff: string[];
}
