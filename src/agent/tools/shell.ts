import * as z from 'zod/mini';
import { repositoryAt } from '../../episode/repository.ts';
import { requireApproval } from './approval.ts';
import { defineTool } from './define.ts';
import { deletes } from './deleting.ts';
import { contains, realPath } from './paths.ts';
import { DEFAULT_SECONDS, sandboxedRunner } from './sandboxed.ts';
import type { Surroundings, Toolbox } from './tool.ts';

const MAX_SECONDS = 3600;

export async function shellTools(surroundings: Surroundings): Promise<Toolbox> {
  const run = sandboxedRunner(surroundings);
  const shell = defineTool({
    name: 'shell',
    description:
      `Run a bash command in the workspace, for up to ${DEFAULT_SECONDS} seconds by default. ` +
      'It has no network and sees no other folder. Only if it needs them, set network ' +
      'or list the outside paths: the user is then asked. They are also asked before a command ' +
      'that deletes, like rm.',
    input: z.object({
      command: z.string(),
      network: z.optional(z.boolean()),
      paths: z.optional(z.array(z.string())),
      seconds: z.optional(z.number().check(z.positive(), z.maximum(MAX_SECONDS))),
    }),
    isRepeatable: false,
    async call({ command, ...needs }, signal) {
      if (deletes(command)) {
        await requireApproval(surroundings, { need: 'delete', target: command });
      }
      return run({ ...needs, words: ['bash', '-c', command], line: command }, signal);
    },
  });
  return { tools: [shell], instructions: gitAdvice(realPath(surroundings.cwd)) };
}

/** For a workspace that is a subfolder or a worktree. */
function gitAdvice(root: string): string | undefined {
  const repository = repositoryAt(root)?.folder;
  if (!repository || contains(root, repository)) return undefined;
  return (
    'The repository is outside the workspace, and git can only read it. Files outside look ' +
    'deleted, so name the workspace, as in `git status .` and `git diff .`. ' +
    `To commit, git needs paths: ${JSON.stringify([repository])}.`
  );
}
