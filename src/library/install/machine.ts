import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Host, UserPlaces } from '../../hosts/host.ts';
import { HOSTS } from '../../hosts/hosts.ts';
import type { SetupContext, Words } from '../../hosts/setup/declaration.ts';
import { badInput } from '../../text/error.ts';
import { readSettings } from '../settings.ts';
import type { Workspace } from '../workspace.ts';

/** The build puts every chunk beside the binary. */
export const binaryPath = () => join(dirname(fileURLToPath(import.meta.url)), 'cli.cjs');

export const presentHosts = (user: UserPlaces) =>
  HOSTS.filter((host) => existsSync(host.folder(user)));

export function hostNamed(name: string): Host {
  const host = HOSTS.find((known) => known.name === name);
  if (host) return host;
  const names = HOSTS.map((known) => known.name).join(', ');
  throw badInput(`There is no host ${JSON.stringify(name)}. Use ${names}.`);
}

/** The words that start Wonted on this home, from a program that lacks the user's variables. */
export function commandOf({ folder }: Workspace, user: UserPlaces, ...args: string[]): Words {
  const homeWords = folder === join(user.home, '.wonted') ? [] : ['--home', folder];
  return [nodePath(user), binaryPath(), ...args, ...homeWords];
}

export function contextOf(workspace: Workspace, user: UserPlaces, host: Host): SetupContext {
  return {
    user,
    folder: host.folder(user),
    hook: commandOf(workspace, user, 'hook', host.name),
    mcp: commandOf(workspace, user, 'mcp'),
    warnBeforeTools: readSettings(workspace.folder)['warn-before-tools'],
    isWindows: process.platform === 'win32',
  };
}

/** Homebrew deletes a version's own folder at each upgrade. Its link on the PATH stays. */
function nodePath({ env }: UserPlaces): string {
  const [prefix, inCellar] = process.execPath.split('/Cellar/');
  if (!prefix || !inCellar) return process.execPath;
  const links = (env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'node'));
  const isThisNode = (link: string) => existsSync(link) && realpathSync(link) === process.execPath;
  return links.find((link) => link.startsWith(prefix) && isThisNode(link)) ?? process.execPath;
}
