import { Command, Option } from 'commander';
import { examples, positive, typedPath, withWonted } from '../define.ts';
import { present } from '../output.ts';

interface Options {
  sessions?: true;
  log?: string | true;
}

export const agent = new Command('agent')
  .description("have Wonted's own agent do a task, or talk with it")
  .argument('[task...]', 'what to do; without it, the agent asks')
  .option('--resume [id]', 'go on with a session (default: the latest in this folder)')
  .option('--cwd <folder>', 'the workspace (default: this folder)', typedPath)
  .option('--model <provider:model>', 'use this model, in place of the one that is set')
  .option('--max-steps <count>', 'stop after so many replies of the model', positive)
  .option('--max-tokens <count>', 'stop once so many were sent and received', positive)
  .option('--max-seconds <count>', 'stop after so long', positive)
  .option('--context-tokens <count>', 'compress the conversation past this size', positive)
  .addOption(new Option('--sessions', 'list the sessions').conflicts(['resume', 'log']))
  .addOption(new Option('--log [id]', "show a session's full history").conflicts('resume'))
  .addHelpText(
    'after',
    examples('agent "sum up sales.csv by month"', 'agent --resume', 'agent "now by week" --resume'),
  )
  .action(async (words: string[], { sessions, log }: Options, command: Command) => {
    if ((sessions || log) && words.length > 0) command.error('error: that option takes no task');
    if (sessions) return showSessions(command);
    if (log) return showLog(log === true ? undefined : log, command);
    const { runAgent } = await import('../agent/run.ts');
    return runAgent(words.join(' ').trim(), command);
  });

const views = () => import('../views/agent-sessions.ts');

async function showSessions(command: Command): Promise<void> {
  const sessions = await withWonted((wonted) => wonted.sessions());
  await present(command, sessions, async () => ({ view: (await views()).listView }));
}

async function showLog(id: string | undefined, command: Command): Promise<void> {
  const nodes = await withWonted((wonted) => wonted.transcript(id));
  await present(command, nodes, async () => ({ view: (await views()).logView }));
}
