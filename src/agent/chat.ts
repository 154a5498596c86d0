import { once } from 'node:events';
import type { Approval, Chat, SessionTurn, TaskOptions, TaskReport } from '../library/api/agent.ts';
import { timestamp, type Workspace } from '../library/workspace.ts';
import { openAgentModel } from './agent-model.ts';
import { Context } from './context.ts';
import { openConversation } from './conversation/conversation.ts';
import { historyTools } from './conversation/history-tools.ts';
import { saveAsEpisodes } from './episodes.ts';
import { Allowance, limitsOf } from './limits.ts';
import { type Ending, runLoop, type Turn } from './loop.ts';
import { systemPrompt } from './prompt.ts';
import { type HeldSession, holdSession } from './session.ts';
import type { OpenToolbox, Toolbox } from './tools/tool.ts';

interface Setup {
  workspace: Workspace;
  exclusions(): string[];
  options: TaskOptions;
  toolboxes: OpenToolbox[];
}

/** Wires a session, a model and the tools to the loop. They stay the same for all its tasks. */
export async function openChat(setup: Setup, firstTask: string): Promise<Chat> {
  const { workspace, exclusions, options, toolboxes } = setup;
  const { onEvent: tell = () => {} } = options;
  const model = await openAgentModel(workspace, options.model);
  const limits = limitsOf(options.limits, model.window);
  const session = await holdSession(workspace, exclusions(), firstTask, options);
  const boxes: Toolbox[] = [];
  let allowance: Allowance | undefined;

  async function close(): Promise<void> {
    await Promise.allSettled(boxes.map((box) => box.close?.()));
    session.release();
  }

  try {
    const conversation = openConversation(session.folder);
    const approve = (request: Approval) => askApproval(options, request, allowance?.signal);
    const { cwd, folder: sessionFolder } = session;
    const surroundings = { workspace, exclusions, cwd, sessionFolder, approve };
    for (const open of toolboxes) boxes.push(await open(surroundings, session.task));
    boxes.push(historyTools(conversation));
    tell({ type: 'session', id: session.id });
    for (const text of boxes.flatMap((box) => box.problems ?? [])) tell({ type: 'problem', text });

    const parts = { conversation, tools: boxes.flatMap((box) => box.tools), tell };
    const system = () => systemPrompt(boxes);
    const context = new Context({ ...parts, model, system }, limits.contextTokens);

    async function send(task: string, signal?: AbortSignal): Promise<TaskReport> {
      allowance = new Allowance(limits, signal);
      const ending = await takeTurn(workspace, session, { ...parts, context, allowance }, task);
      const { steps, tokens, cachedTokens, seconds } = allowance;
      const [skills = { used: [], written: [] }] = boxes.flatMap((box) => box.takeSkills?.() ?? []);
      return { session: session.id, ...ending, steps, tokens, cachedTokens, seconds, skills };
    }
    return { send, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** A question that is still open when the task stops is answered with no. */
async function askApproval({ approve }: TaskOptions, request: Approval, signal?: AbortSignal) {
  if (!approve || !signal || signal.aborted) return false;
  // Listeners on a signal of its own do not pile up over the questions of a task.
  const own = AbortSignal.any([signal]);
  return (await Promise.race([once(own, 'abort'), approve(request, own)])) === true;
}

/** Runs the loop for one task, and records the turn in the session. */
async function takeTurn(
  workspace: Workspace,
  session: HeldSession,
  turn: Turn,
  task: string,
): Promise<Ending> {
  const { conversation, allowance } = turn;
  const after = conversation.history().length;
  const record: SessionTurn = { at: timestamp(workspace), after, hasTask: task !== '', tokens: 0 };
  session.turns.push(record);
  session.save();
  try {
    const ending = await runLoop(turn, task);
    record.status = ending.status;
    return ending;
  } finally {
    record.tokens = allowance.tokens;
    session.save();
    if (record.status === 'done') await saveAsEpisodes(workspace, session, conversation.history());
  }
}
