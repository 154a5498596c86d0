import type { Environment } from '../text/environment.ts';
import type { HistoryFormat } from './format.ts';
import type { HookFormat } from './hook-format.ts';
import type { HostSetup } from './setup/declaration.ts';

/** Where the user's things are: their home folder, and the variables that move a host's. */
export interface UserPlaces {
  env: Environment;
  home: string;
}

/** Folders that need not exist. */
export interface SkillPlaces {
  /** The best one to publish to comes first. */
  skills: string[];
  commands?: string[];
  /** Each may hold `skills` and `commands`. */
  plugins?: string[];
}

/** An agent program. Its heavy parts are loaded only by the command that needs them. */
export interface Host {
  name: string;
  title: string;
  /** The host's own folder. It is there if the host has ever run. */
  folder(user: UserPlaces): string;
  /** The files and folders that hold its history. They need not exist. */
  historyPaths(user: UserPlaces): string[];
  history(): Promise<{ format: HistoryFormat }>;
  /** Where it finds the user's skills, or with a project's folder, that project's. */
  skillPlaces(user: UserPlaces, project?: string): SkillPlaces;
  hook: HookFormat;
  setup(): Promise<{ setup: HostSetup }>;
}
