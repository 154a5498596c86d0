import { Command } from 'commander';
import type { TidyOptions } from '../../library/upkeep/api.ts';
import { examples, withWonted } from '../define.ts';
import { present } from '../output.ts';

export const tidy = new Command('tidy')
  .description('find skills to put to sleep, wake or merge')
  .option('--apply', 'do it; merges then wait for review')
  .addHelpText('after', examples('tidy', 'tidy --apply'))
  .action(async (options: TidyOptions, command: Command) => {
    const report = await withWonted((wonted) => wonted.tidy(options));
    await present(command, report, () => import('../views/tidy.ts'));
  });

export const pin = new Command('pin')
  .description('keep a skill active, however long it goes unused')
  .argument('<name>', 'the name of the skill')
  .option('--off', 'take the pin out')
  .addHelpText('after', examples('pin deploy-preview', 'pin deploy-preview --off'))
  .action(async (name: string, { off }: { off?: boolean }, command: Command) => {
    const skill = await withWonted((wonted) => (off ? wonted.unpin(name) : wonted.pin(name)));
    await present(command, skill, async () => {
      const { receipt } = await import('../views/saved.ts');
      return { view: receipt(off ? 'Unpinned' : 'Pinned') };
    });
  });

export const archive = stateCommand('archive', 'take a skill out of use, and keep all of it');
export const restore = stateCommand('restore', 'bring back a dormant or archived skill');

function stateCommand(call: 'archive' | 'restore', description: string): Command {
  return new Command(call)
    .description(description)
    .argument('<name>', 'the name of the skill')
    .addHelpText('after', examples(`${call} deploy-preview`))
    .action(async (name: string, _, command: Command) => {
      const skill = await withWonted((wonted) => wonted[call](name));
      await present(command, skill, () => import('../views/saved.ts'));
    });
}
