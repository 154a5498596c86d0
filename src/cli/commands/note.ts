import { Command } from 'commander';
import { examples, withWonted } from '../define.ts';
import { present } from '../output.ts';

export const note = new Command('note')
  .description("add to a skill's private notes")
  .argument('<name>', 'the name of the skill')
  .argument('<text>', 'what to remember when it is next used')
  .option('--everywhere', 'for a global skill: show it in every project, not only in this one')
  .addHelpText('after', examples('note deploy-preview "Staging needs the VPN."'))
  .action(async (name: string, text: string, options: { everywhere?: true }, command: Command) => {
    const cwd = options.everywhere ? undefined : process.cwd();
    const skill = await withWonted((wonted) => wonted.note(name, text, { cwd }));
    await present(command, skill, () => import('../views/note.ts'));
  });
