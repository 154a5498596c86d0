import type { UserPlaces } from '../host.ts';

/** What it takes to work inside a host. One engine carries it out, and takes it back. */
export interface HostSetup {
  files(context: SetupContext): ConfigFile[];
  /** How many characters its catalog of skills may take. Without it, there is no known limit. */
  catalogBudget?: number;
  /** What the user must do before it runs our hooks. */
  approval?: Approval;
  /** The setting with which a user turns off every hook. */
  hooksOff?: Switch;
  /** An event of its own kind, with which `doctor` tries the hook. */
  probe(prompt: Probe): object;
}

export interface SetupContext {
  user: UserPlaces;
  /** The host's own folder. */
  folder: string;
  /** The words of the commands that run the hook and the MCP server. */
  hook: Words;
  mcp: Words;
  warnBeforeTools: boolean;
  isWindows: boolean;
}

export type Words = [program: string, ...args: string[]];

export interface Probe {
  session: string;
  cwd: string;
  prompt: string;
}

/** A file in the host's own folder. */
export interface HostFile {
  file: string;
  format: Format;
}

export interface Switch extends HostFile {
  place: string[];
  value: boolean;
}

/** Its file is the one that records approvals. */
export interface Approval extends HostFile {
  how: string;
  /** The setting with which a user accepts every hook. */
  waiver?: Switch;
  isGiven(record: unknown, hook: PlacedCommand & { file: string }): boolean;
}

export type Format = 'json' | 'yaml' | 'toml';
export type ConfigFile = SharedFile | OwnFile;

/** A file of the user's, in which a few entries are ours. */
export interface SharedFile {
  path: string;
  format: Format;
  entries: Entry[];
  /** What it holds before our entries, if we have to create it. */
  blank?: string;
}

/** A file that is ours as a whole. */
export interface OwnFile {
  path: string;
  format: 'own';
  text: string;
}

export interface Entry {
  /** A hook is one item of the list at its place. The server is the value there. */
  role: 'hook' | 'server';
  place: string[];
  value: object;
}

export type Place = (string | number)[];

/** An object with a `command`, which is how every host describes a hook or a server. */
export interface PlacedCommand {
  place: Place;
  value: { command: string | string[]; args?: string[] };
}
