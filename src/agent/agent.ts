import type { Chat, TaskOptions, TaskReport } from '../library/api/agent.ts';
import type { Workspace } from '../library/workspace.ts';
import { badInput, WontedError } from '../text/error.ts';
import { openChat } from './chat.ts';
import { memoryTools } from './memory/memory.ts';
import { skillToolbox } from './skills/toolbox.ts';
import { fileTools } from './tools/files.ts';
import { mcpTools } from './tools/mcp.ts';
import { shellTools } from './tools/shell.ts';
import type { OpenToolbox } from './tools/tool.ts';

/** The tools that work on the task itself. */
export const WORK_TOOLBOXES: OpenToolbox[] = [fileTools, shellTools, mcpTools];

/** The tools that carry something from one session to the next: skills and memory. */
const LEARNING_TOOLBOXES: OpenToolbox[] = [skillToolbox, memoryTools];

const ALL_TOOLBOXES = [...WORK_TOOLBOXES, ...LEARNING_TOOLBOXES];

export async function runTask(
  workspace: Workspace,
  exclusions: () => string[],
  task: string,
  options: TaskOptions = {},
  toolboxes = ALL_TOOLBOXES,
): Promise<TaskReport> {
  const chat = startChat(workspace, exclusions, options, toolboxes);
  try {
    return await chat.send(task, options.signal);
  } finally {
    await chat.close();
  }
}

/** The session begins with the first task, for which the catalog of skills is chosen. */
export function startChat(
  workspace: Workspace,
  exclusions: () => string[],
  options: TaskOptions = {},
  toolboxes = ALL_TOOLBOXES,
): Chat {
  let chat: Chat | undefined;
  let state: 'idle' | 'working' | 'closed' = 'idle';

  return {
    async send(given = '', signal) {
      const task = given.trim();
      if (!task && !chat && !options.resume) throw badInput('Give a task.');
      if (state !== 'idle') throw new WontedError('wrong-state', `This chat is ${state}.`);
      state = 'working';
      try {
        chat ??= await openChat({ workspace, exclusions, options, toolboxes }, task);
        return await chat.send(task, signal);
      } finally {
        state = 'idle';
      }
    },
    async close() {
      if (state === 'working') throw new WontedError('wrong-state', 'Stop the task first.');
      if (state === 'closed') return;
      state = 'closed';
      await chat?.close();
    },
  };
}
