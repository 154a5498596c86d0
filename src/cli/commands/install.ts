import { Command } from 'commander';
import type { Wonted } from '../../library/api.ts';
import type { SetupReport } from '../../library/install/report.ts';
import { examples, mayAsk, repeatable, withWonted } from '../define.ts';
import { present, tell, tellPlan, tellProblems } from '../output.ts';

export const install = new Command('install')
  .description('set up hooks, the MCP server and skills in your agents')
  .option('--host <host>', 'only this agent, like claude-code (default: all found)', repeatable)
  .option('--schedule', "also have the system's scheduler call `wonted tick`")
  .addHelpText('after', examples('install', 'install --host codex --yes'))
  .action((_, command: Command) => change('install', command));

export const uninstall = new Command('uninstall')
  .description('take out of your agents all that install put there')
  .option('--host <host>', 'only this agent (default: all)', repeatable)
  .addHelpText('after', examples('uninstall', 'uninstall --host cursor'))
  .action((_, command: Command) => change('uninstall', command));

async function change(call: 'install' | 'uninstall', command: Command): Promise<void> {
  const { host: hosts, schedule, yes } = command.optsWithGlobals();
  const { hasChanges, view, planView, outcome } = await import('../views/install.ts');
  let wasShown = false;

  async function confirm(plan: SetupReport): Promise<boolean> {
    if (yes || !hasChanges(plan)) return true;
    if (!mayAsk(command)) return false;
    tellPlan(plan, planView);
    wasShown = true;
    return (await import('../prompts.ts')).askToApply();
  }

  const report = await withWonted((wonted) => wonted[call]({ hosts, schedule, confirm }));
  if (call === 'install' && report.hosts.length === 0 && !schedule) {
    throw new Error('No agent was found. Start yours once, or name it with --host.');
  }
  await present(command, report, async () => ({ view: wasShown ? outcome : view }));
  tellProblems(report.problems);
  if (report.unscheduled?.length) await offerScheduler(report.unscheduled, command);
  if (call === 'install' && report.applied && mayAsk(command)) await withWonted(offerMeaning);
}

/** `--yes` does not answer it: the user's scheduler is changed only when they ask for that. */
async function offerScheduler(skills: string[], command: Command): Promise<void> {
  if (!mayAsk(command)) {
    return tell(`To keep the schedule of ${skills.join(', ')}: wonted install --schedule`);
  }
  const { askForScheduler } = await import('../prompts.ts');
  const confirm = ({ scheduler }: SetupReport) => askForScheduler(skills, scheduler?.entry ?? '');
  const report = await withWonted((it) => it.install({ hosts: [], schedule: true, confirm }));
  tellProblems(report.problems);
}

/** Asked once. `--yes` does not answer it, because it starts a large download. */
async function offerMeaning({ config }: Wonted): Promise<void> {
  if (!(await config.get('embedder')).isDefault) return;
  const isWanted = await (await import('../prompts.ts')).askForMeaning();
  if (isWanted !== undefined) await config.set('embedder', isWanted ? 'local' : 'off');
}
