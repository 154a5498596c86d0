import { Command } from 'commander';
import { examples, withWonted } from '../define.ts';
import { present, wantsJson } from '../output.ts';

export const show = new Command('show')
  .description('show a skill and its evidence')
  .argument('<name>', 'the name of the skill')
  .option('--sources', 'also show the requests that each line was learned from')
  .addHelpText('after', examples('show commit-changes', 'show commit-changes --sources'))
  .action(async (name: string, { sources }: { sources?: true }, command: Command) => {
    const skill = await withWonted((wonted) => wonted.show(name));
    const shown = sources || wantsJson(command) ? skill : { ...skill, sources: [] };
    await present(command, shown, () => import('../views/show.ts'));
  });
