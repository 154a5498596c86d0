import { Command } from 'commander';
import { examples, withWonted } from '../define.ts';
import { present } from '../output.ts';

export const log = new Command('log')
  .description("show a skill's versions, each with its reason, evidence and diff")
  .argument('<name>', 'the name of the skill')
  .addHelpText('after', examples('log commit-changes'))
  .action(async (name: string, _, command: Command) => {
    const versions = await withWonted((wonted) => wonted.log(name));
    await present(command, versions, () => import('../views/log.ts'));
  });
