import { Command } from 'commander';
import { examples, withWonted } from '../define.ts';
import { present } from '../output.ts';

export const list = new Command('list')
  .description('list your skills, in every state')
  .addHelpText('after', examples('list', 'list --json'))
  .action(async (_, command: Command) => {
    const skills = await withWonted((wonted) => wonted.list());
    await present(command, skills, () => import('../views/list.ts'));
  });
