import type { Host, UserPlaces } from '../../hosts/host.ts';
import { type Problem, problemOf } from '../../hosts/problem.ts';
import { wordsOf } from '../../hosts/setup/data.ts';
import type { ConfigFile, HostSetup, PlacedCommand } from '../../hosts/setup/declaration.ts';
import { liesAt, ourCommands } from '../../hosts/setup/merge.ts';
import { binaryPath, contextOf } from '../install/machine.ts';
import type { InstalledHost } from '../install/manifest.ts';
import { readConfig } from '../install/read-config.ts';
import { dataIn } from '../install/texts.ts';
import type { Workspace } from '../workspace.ts';

/** What a host's files really say, which may no longer be what was installed. */
export interface Wiring {
  host: Host;
  setup: HostSetup;
  user: UserPlaces;
  hooks: (PlacedCommand & { file: string })[];
  server?: string[];
  /** What should be in its files and is not. */
  gaps: Problem[];
}

export async function readWiring(
  workspace: Workspace,
  user: UserPlaces,
  host: Host,
  { binary }: InstalledHost,
): Promise<Wiring> {
  const { setup } = await host.setup();
  const wiring: Wiring = { host, setup, user, hooks: [], gaps: [] };
  for (const file of setup.files(contextOf(workspace, user, host))) {
    try {
      readInto(wiring, file, [binary, binaryPath()]);
    } catch (error) {
      wiring.gaps.push(problemOf(file.path, error));
    }
  }
  return wiring;
}

function readInto(wiring: Wiring, file: ConfigFile, binaries: string[]): void {
  const text = readConfig(file.path);
  if (text === undefined) throw new Error('it is missing');
  if (file.format === 'own') {
    wiring.hooks.push({ file: file.path, place: [], value: { command: commandInPlugin(text) } });
    return;
  }
  const ours = ourCommands(dataIn(text, file.format), binaries);
  const missing: string[] = [];
  for (const entry of file.entries) {
    const found = ours.find((command) => liesAt(command, entry));
    if (!found) missing.push(entry.place.join('.'));
    else if (entry.role === 'server') wiring.server = wordsOf(found);
    else wiring.hooks.push({ ...found, file: file.path });
  }
  if (missing.length > 0) throw new Error(`it lacks Wonted's ${missing.join(', ')}`);
}

function commandInPlugin(source: string): string[] {
  const words = /= (\[".*"\]);$/m.exec(source)?.[1];
  if (!words) throw new Error('it does not run Wonted');
  return JSON.parse(words);
}
