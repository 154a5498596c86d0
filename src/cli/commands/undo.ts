import { Command } from 'commander';
import type { UndoOptions } from '../../library/versions/api.ts';
import { examples, positive, withWonted } from '../define.ts';
import { present } from '../output.ts';

export const undo = new Command('undo')
  .description("take back a skill's last change")
  .argument('<name>', 'the name of the skill')
  .option('--to <version>', 'go back to this version', positive)
  .addHelpText('after', examples('undo commit-changes', 'undo commit-changes --to 2'))
  .action(async (name: string, options: UndoOptions, command: Command) => {
    const report = await withWonted((wonted) => wonted.undo(name, options));
    await present(command, report, () => import('../views/undo.ts'));
  });
