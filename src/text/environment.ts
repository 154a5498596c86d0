/** The variables of a process. They are passed in, so that a test can give its own. */
export type Environment = Record<string, string | undefined>;
