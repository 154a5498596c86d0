import { Command } from 'commander';
import { examples, withWonted } from '../define.ts';
import { present } from '../output.ts';

export const stats = new Command('stats')
  .description('show whether your skills help')
  .argument('[name]', 'only this skill')
  .addHelpText('after', examples('stats', 'stats commit-changes'))
  .action(async (name: string | undefined, _, command: Command) => {
    const skills = await withWonted((wonted) => wonted.stats(name));
    await present(command, skills, () => import('../views/stats.ts'));
  });
