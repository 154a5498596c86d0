import { Command } from 'commander';
import { examples, withWonted } from '../define.ts';
import { present, tellProblems } from '../output.ts';

export const tick = new Command('tick')
  .description('run or ask about the skills whose time has come; a scheduler calls this')
  .addHelpText('after', examples('tick'))
  .action(async (_, command: Command) => {
    const report = await withWonted((wonted) => wonted.tick());
    tellProblems(report.problems);
    await present(command, report, () => import('../views/tick.ts'));
  });
