import { accessSync, constants } from 'node:fs';
import type { Host, UserPlaces } from '../../hosts/host.ts';
import { type Problem, problemOf } from '../../hosts/problem.ts';
import type { ConfigFile } from '../../hosts/setup/declaration.ts';
import { realPathSoFar } from '../disk.ts';
import type { Workspace } from '../workspace.ts';
import { binaryPath, contextOf } from './machine.ts';
import type { Catalog, InstalledFile, InstalledHost } from './manifest.ts';
import { readConfig } from './read-config.ts';
import { type ConfigState, textWith, textWithout } from './texts.ts';

/** What is to become of a host's files. Making a plan changes nothing. */
export interface HostPlan {
  host: Host;
  /** Undefined when Wonted is leaving the host. */
  catalog?: Catalog;
  approval?: string;
  edits: Edit[];
  problems: Problem[];
}

/** An undefined text is no file. */
export interface Edit {
  file: Pick<InstalledFile, 'path' | 'format' | 'blank'>;
  before: string | undefined;
  after: string | undefined;
  /** What `uninstall` should give back. Undefined when the file will hold nothing of ours. */
  undo?: { text: string | undefined };
}

export const isChange = ({ before, after }: Edit) => before !== after;

export async function planHost(
  workspace: Workspace,
  user: UserPlaces,
  host: Host,
  { installed, isLeaving }: { installed?: InstalledHost; isLeaving: boolean },
): Promise<HostPlan> {
  const { setup } = await host.setup();
  const skillFolders = [...new Set(host.skillPlaces(user).skills.map(realPathSoFar))];
  const catalog = { folder: host.folder(user), skillFolders, budget: setup.catalogBudget };
  const staying = isLeaving ? {} : { catalog, approval: setup.approval?.how };
  const plan: HostPlan = { host, ...staying, edits: [], problems: [] };
  const declared = setup.files(contextOf(workspace, user, host));
  const records = installed?.files ?? [];
  const binaries = [binaryPath(), ...(installed ? [installed.binary] : [])];

  for (const [path, file] of new Map([...records, ...declared].map((it) => [it.path, it]))) {
    const record = records.find((it) => it.path === path);
    const wanted = isLeaving ? undefined : declared.find((it) => it.path === path);
    try {
      const state = { text: readConfig(path), record, binaries };
      const edit = wanted
        ? addition(wanted, state, plan.problems)
        : removal(file, state, plan.problems);
      if (isChange(edit) && edit.before !== undefined) accessSync(path, constants.W_OK);
      plan.edits.push(edit);
    } catch (error) {
      plan.problems.push(problemOf(path, error));
    }
  }
  return plan;
}

function addition(file: ConfigFile, state: ConfigState, problems: Problem[]): Edit {
  const { text, taken } = textWith(file, state);
  for (const { place } of taken) {
    const cause = `its ${place.join('.')} was not written by Wonted, and stays as it is`;
    problems.push({ path: file.path, cause });
  }
  const original = file.format === 'own' ? undefined : textWithout(file, state);
  return { file, before: state.text, after: text, undo: { text: original } };
}

function removal(file: Edit['file'], state: ConfigState, problems: Problem[]): Edit {
  const isOurText = 'text' in file && file.text === state.text;
  const after = isOurText ? undefined : textWithout(file, state);
  if (file.format === 'own' && state.record && after !== undefined) {
    problems.push({ path: file.path, cause: 'it was edited, so it is left for you to delete' });
  }
  return { file, before: state.text, after };
}
