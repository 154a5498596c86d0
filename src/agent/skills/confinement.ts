import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Confinement, Halt } from '../../run/context.ts';
import { MAX_OUTPUT_BYTES } from '../../run/execute.ts';
import { withScratch } from '../../sandbox/scratch.ts';
import { messageOf } from '../../text/error.ts';
import { boundsOf, mayRead } from '../tools/bounds.ts';
import { realPath } from '../tools/paths.ts';
import { type Command, CommandFailure, type RunCommand } from '../tools/sandboxed.ts';
import type { Surroundings } from '../tools/tool.ts';

/** The sandbox gives one stream, so the errors are held back, and come last, after a NUL. */
const STEP = `\
folder=$1 input=$2; shift 2; cd -- "$folder" || exit
{ errors=$(env -- "$@" <"$input" 2>&1 >&3); code=$?; } 3>&1
printf '\\0%s' "$errors"; exit $code`;

/** Takes a procedure's commands into the agent's sandbox. */
export function confinementOf(
  surroundings: Surroundings,
  run: RunCommand,
  needs: Pick<Command, 'network' | 'paths'>,
  signal: AbortSignal,
): Confinement {
  return {
    execute: ({ words, folder, input = '', skillFolder }) =>
      withScratch(async (scratch) => {
        const inputFile = join(scratch, 'input');
        writeFileSync(inputFile, input);
        const command = {
          ...needs,
          words: ['bash', '-c', STEP, 'step', realPath(folder), inputFile, ...words],
          line: words.join(' '),
          readable: skillFolder ? [scratch, skillFolder] : [scratch],
          outputBytes: MAX_OUTPUT_BYTES,
        };
        try {
          const printed = await run(command, signal);
          const cut = printed.lastIndexOf('\0');
          return { stdout: printed.slice(0, cut), stderr: printed.slice(cut + 1) };
        } catch (error) {
          if (!(error instanceof CommandFailure)) throw new Halt('stopped', messageOf(error));
          return { stdout: '', stderr: '', failure: error.message.replaceAll('\0', '') };
        }
      }),

    requireReadable(path) {
      if (mayRead(boundsOf(surroundings), realPath(path))) return;
      throw new Halt('stopped', `${path} is outside the workspace. Copy it in first.`);
    },
  };
}
