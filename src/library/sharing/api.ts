export interface Sharing {
  /** Writes what may leave of a skill. It never overwrites anything. */
  export(name: string, options: ExportOptions): Promise<ExportReport>;
  /** The standing rules that hold in a repository, as a diff for its `AGENTS.md`. */
  rules(options: { cwd: string }): Promise<RulesReport>;
}

/** Give `out` or `project`. */
export interface ExportOptions {
  /** A `.tar.gz`, `.tgz` or `.zip`, or else a folder to put the skill's folder in. */
  out?: string;
  /** A folder in the repository that is to get the skill. */
  project?: string;
  /** Whose skill folders there. The default is the hosts that have run on this machine. */
  hosts?: string[];
  /** The files whose secrets are made up, and so stay as they are. */
  keep?: string[];
}

export interface ExportReport {
  name: string;
  /** The archive, or each folder that holds the `SKILL.md`. */
  written: string[];
  files: string[];
  leftOut: { path: string; cause: string }[];
  /** Each line in which a secret was replaced, as it reads now. */
  redacted: { path: string; line: string }[];
  /** The other skills that its steps use. They are not in the export. */
  needs: string[];
  /** What the specification's validator has against the skill. */
  faults: string[];
}

export interface RulesReport {
  path: string;
  /** Empty where the file has every rule. */
  diff: string;
}
