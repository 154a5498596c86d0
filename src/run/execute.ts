import { type ExecFileException, execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { type Command, programAt } from './command.ts';

/** A later step works on what a command printed, so more than this is a failure and is not cut. */
export const MAX_OUTPUT_BYTES = 10e6;

export interface Ending {
  stdout: string;
  stderr: string;
  failure?: string;
}

export function execute(command: Command): Promise<Ending> {
  const { words, folder, input, env, signal, confinement } = command;
  if (confinement) return confinement.execute(command);
  if (!existsSync(folder)) throw new Error(`there is no folder ${folder}`);
  const start = programAt(words);
  const [program = '', ...args] = words.slice(start);
  const variables = words.slice(0, start).map((word) => word.split(/=(.*)/s, 2));
  const options = {
    cwd: folder,
    // A step has no terminal, so an editor would wait for ever.
    env: { ...env, GIT_EDITOR: 'false', ...Object.fromEntries(variables) },
    maxBuffer: MAX_OUTPUT_BYTES,
    signal,
  };
  return new Promise((done) => {
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      const printed = [stdout.trim(), stderr.trim()].filter(Boolean);
      const failure = error ? [causeOf(error, program), ...printed].join('\n') : undefined;
      done({ stdout, stderr, failure });
    });
    // A program need not read its input.
    child.stdin?.on('error', () => {}).end(input);
  });
}

function causeOf({ code, signal, message }: ExecFileException, program: string): string {
  if (code === 'ENOENT') return `there is no program ${program}`;
  if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
    return `it printed over ${MAX_OUTPUT_BYTES / 1e6} MB`;
  if (code === 'ABORT_ERR') return 'it was interrupted';
  if (typeof code === 'number') return `it ended with exit code ${code}`;
  return signal ? `it was ended by ${signal}` : message;
}
