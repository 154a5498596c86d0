import { Command } from 'commander';
import { examples, withWonted } from '../define.ts';
import { present } from '../output.ts';

export const note = new Command('note')
  .description("add to a skill's private notes")
  .argument('<name>', 'the name of the skill')
  .argument('<text>', 'what to remember when it is next used')
  .addHelpText('after', examples('note deploy-preview "Staging needs the VPN."'))
  .action(async (name: string, text: string, _, command: Command) => {
    const skill = await withWonted((wonted) => wonted.note(name, text));
    await present(command, skill, () => import('../views/saved.ts'));
  });
