import type { Questions, RunOptions, RunReport, Target } from '../library/api/run.ts';
import { traitsIn } from '../library/profile/traits.ts';
import { fileSetting, readSettings } from '../library/settings.ts';
import type { Workspace } from '../library/workspace.ts';
import { namesRecipient } from '../skill/procedure/recipients.ts';
import { loadTraits } from '../store/profile.ts';
import type { Command } from './command.ts';
import type { Ending } from './execute.ts';
import { Journal } from './journal.ts';
import type { Loaded } from './load.ts';
import { McpServers } from './mcp-servers.ts';

/** An agent's sandbox, which a procedure that the agent runs never leaves. */
export interface Confinement {
  execute(command: Command): Promise<Ending>;
  /** Throws for a file that the agent may not read. */
  requireReadable(path: string): void;
}

/** All that one run shares, whichever skill it is in. */
export interface Run extends Loaded {
  workspace: Workspace;
  options: RunOptions & { confinement?: Confinement };
  ask: Partial<Questions>;
  cwd: string;
  profile: Record<string, string>;
  today: string;
  servers: McpServers;
  journal: Journal;
  /** The ids of the optional steps that the user wants. */
  included: string[];
  granted: Target[];
  checks: RunReport['checks'];
  /** The last text that the model or any of its skills wrote. */
  draft: string;
}

/** Ends a run before its last step. */
export class Halt extends Error {
  readonly status: 'stopped' | 'failed';

  constructor(status: Halt['status'], reason: string) {
    super(reason);
    this.status = status;
  }
}

export async function newRun(
  workspace: Workspace,
  loaded: Loaded,
  place: { cwd: string; project: string },
  options: Run['options'],
): Promise<Run> {
  // Another owner's folder has no settings, so the servers are the local person's alone.
  const settings = readSettings(workspace.folder);
  const timeZone = settings['time-zone'] || undefined;
  return {
    ...loaded,
    workspace,
    options,
    ask: options.ask ?? {},
    cwd: place.cwd,
    profile: await profileIn(workspace, place.project),
    today: workspace.now().toLocaleDateString('sv', { timeZone }),
    servers: new McpServers(fileSetting(workspace, 'mcp-servers')),
    journal: new Journal(options.onStep),
    included: [...(options.include ?? [])],
    granted: [],
    checks: [],
    draft: '',
  };
}

/** The user's facts as they hold in a project. A recipient counts only if they stated it. */
async function profileIn({ store }: Workspace, project: string): Promise<Record<string, string>> {
  const traits = traitsIn(await loadTraits(store), project);
  const usable = traits.filter(({ key, episodes }) => !namesRecipient(key) || !episodes.length);
  return Object.fromEntries(usable.map(({ key, value }) => [key, value]));
}

export function ownTool({ options: { tools = {} } }: Run, name: string) {
  return Object.hasOwn(tools, name) ? tools[name] : undefined;
}
