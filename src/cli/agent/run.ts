import type { Command } from 'commander';
import type { Chat, TaskOptions, TaskReport } from '../../library/api/agent.ts';
import { messageOf } from '../../text/error.ts';
import { mayAsk, withWonted } from '../define.ts';
import { present, tell, wantsJson } from '../output.ts';
import { stopText, summaryText } from '../views/agent.ts';
import { askApproval, askTask } from './prompts.ts';
import { Screen } from './screen.ts';

interface Flags extends Pick<TaskOptions, 'resume' | 'cwd' | 'model'> {
  maxSteps?: number;
  maxTokens?: number;
  maxSeconds?: number;
  contextTokens?: number;
}

export async function runAgent(task: string, command: Command): Promise<void> {
  const { maxSteps, maxTokens, maxSeconds, contextTokens, ...where } = command.opts<Flags>();
  const isTalk = !task && mayAsk(command) && !wantsJson(command);
  if (!task && !isTalk && !where.resume) {
    command.error('error: Give a task. To talk with the agent, run it in a terminal.');
  }
  if (/\s/.test(String(where.resume))) {
    command.error('error: --resume takes an id. Put a task before it: wonted agent TASK --resume');
  }
  const screen = new Screen(wantsJson(command) ? process.stderr : process.stdout);
  const options: TaskOptions = {
    ...where,
    limits: { steps: maxSteps, tokens: maxTokens, seconds: maxSeconds, contextTokens },
    onEvent: (event) => screen.show(event),
    approve: mayAsk(command) ? askApproval : undefined,
  };
  await withWonted(async (wonted) => {
    const chat = await wonted.chat(options);
    try {
      if (isTalk) await talk(chat, screen, Boolean(where.resume));
      else await doOneTask(chat, screen, task, command);
    } finally {
      await chat.close();
    }
  });
}

async function doOneTask(chat: Chat, screen: Screen, task: string, command: Command) {
  const report = await takeTurn(chat, screen, task).catch((error) => {
    throw screen.session ? resumable(messageOf(error), screen.session) : error;
  });
  await present(command, report, async () => ({ view: () => [] }));
  if (report.status !== 'done') throw resumable(stopText(report), report.session);
}

const resumable = (cause: string, session: string) =>
  new Error(`${cause}\nTo go on: wonted agent --resume ${session}`);

async function talk(chat: Chat, screen: Screen, isResumed: boolean): Promise<void> {
  tell('Ctrl-C stops a task, an empty line goes on with it, and Ctrl-D leaves.');
  for (let task = isResumed ? '' : await askTask(); task !== undefined; task = await askTask()) {
    if (!task && !isResumed && !screen.session) continue;
    try {
      const report = await takeTurn(chat, screen, task);
      if (report.status !== 'done') tell(stopText(report));
    } catch (error) {
      if (!screen.session) throw error;
      tell(`error: ${messageOf(error)}`);
    }
  }
  if (screen.session) tell(`To come back: wonted agent --resume ${screen.session}`);
}

/** The first Ctrl-C stops the task in good order. A second ends the process. */
async function takeTurn(chat: Chat, screen: Screen, task: string): Promise<TaskReport> {
  const interruption = new AbortController();
  const interrupt = () => interruption.abort();
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  const report = await chat.send(task, interruption.signal).finally(() => {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    screen.endLine();
  });
  // The answer of a session that was finished already has not been streamed.
  if (report.steps === 0) screen.say(report.answer);
  tell(summaryText(report));
  return report;
}
