import type { Environment } from '../text/environment.ts';

/** One command to run in the sandbox. */
export interface Job {
  /** The program and its arguments. No shell reads them. */
  command: string[];
  /** Where it starts, and but for `rules` the only place in which what it writes is kept. */
  folder: string;
  /** Of two rules for one place, the later holds. */
  rules?: Rule[];
  network?: boolean;
  /** Folders that come first on its `PATH`. */
  bins?: string[];
  variables?: Environment;
  limits: Limits;
  /** Ends the command, and makes the run reject. */
  signal?: AbortSignal;
}

/** What a command may do with a file, or with a folder and all that is in it. */
export interface Rule {
  path: string;
  /** Only a folder that exists can be given `none`. */
  right: 'none' | 'read' | 'write';
}

export interface Limits {
  seconds: number;
  /** The memory of each process, and the size of each file. */
  megabytes: number;
  outputBytes: number;
  /** Of more output than this, only the two ends are kept. */
  keptBytes?: number;
}

export interface Exit {
  /** There is none when the command was killed. */
  code?: number;
  /** Standard output and error, as they came. */
  output: string;
  /** The limit for which it was killed. */
  exceeded?: 'time' | 'output';
}

/** All that a command may see beside the system's own programs. */
export interface Access {
  folder: string;
  /** Stands in for the home and temporary folders, and is thrown away. */
  temporary: string;
  readable: string[];
  rules: Rule[];
  network: boolean;
  /** The real home folder. */
  home: string;
}

/** An operating system's means of confining a command. */
export interface Confiner {
  /** The command line that runs the words which follow it with only this access. */
  prefix(access: Access): string[];
  /** What to do when it does not work. */
  advice: string;
}
