import { Command } from 'commander';
import type { ForgetOptions, ForgetReport } from '../../library/forget/api.ts';
import { examples, mayAsk, withWonted } from '../define.ts';
import { present, tellPlan } from '../output.ts';

export const forget = new Command('forget')
  .description('erase episodes, and all that was taken from them')
  .option('--session <id>', 'this session, as `show --sources` names it')
  .option('--project <name>', 'the work in this project so far, by its name or folder')
  .option('--before <day>', 'the work before this day, like 2026-03-01')
  .addHelpText('after', examples('forget --project storefront', 'forget --before 2026-03-01'))
  .action(async (options: ForgetOptions, command: Command) => {
    if (Object.keys(options).length === 0) {
      command.error('error: give --session, --project or --before');
    }
    const { view, planView, outcome } = await import('../views/forget.ts');
    let wasShown = false;

    async function ask(plan: ForgetReport): Promise<boolean> {
      if (!mayAsk(command)) return false;
      tellPlan(plan, planView);
      wasShown = true;
      return (await import('../prompts.ts')).askToForget();
    }

    const confirm = command.optsWithGlobals().yes ? undefined : ask;
    const report = await withWonted((wonted) => wonted.forget({ ...options, confirm }));
    await present(command, report, async () => ({ view: wasShown ? outcome : view }));
    // A script must not take the work for forgotten.
    if (!report.applied) throw new Error('Nothing was erased. To erase this, add --yes.');
  });
