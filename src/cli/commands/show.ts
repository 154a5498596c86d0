import { Command } from 'commander';
import { examples, withWonted } from '../define.ts';
import { present, wantsJson } from '../output.ts';

interface Options {
  sources?: true;
  graph?: true;
}

export const show = new Command('show')
  .description('show a skill and its evidence')
  .argument('[name]', 'the name of the skill')
  .option('--graph', 'show which skills use which: around this one, or without a name all')
  .option('--sources', 'also show the requests that each line was learned from')
  .addHelpText('after', examples('show commit-changes', 'show commit-changes --sources'))
  .action(async (name: string | undefined, { sources, graph }: Options, command: Command) => {
    if (graph) {
      const links = await withWonted((wonted) => wonted.graph(name));
      return present(command, links, () => import('../views/graph.ts'));
    }
    if (name === undefined) return command.error("error: missing required argument 'name'");
    const skill = await withWonted((wonted) => wonted.show(name));
    const shown = sources || wantsJson(command) ? skill : { ...skill, sources: [] };
    await present(command, shown, () => import('../views/show.ts'));
  });
