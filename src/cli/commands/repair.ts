import { Command } from 'commander';
import { examples } from '../define.ts';
import { present } from '../output.ts';

export const repair = new Command('repair')
  .description('save what can be read of a damaged database, and rebuild the index')
  .addHelpText('after', examples('repair'))
  .action(async (_, command: Command) => {
    const report = await (await import('../../wonted.ts')).repair();
    await present(command, report, () => import('../views/repair.ts'));
  });
