import { Command } from 'commander';
import type { Setting } from '../../library/api.ts';
import { examples, withWonted } from '../define.ts';
import { present } from '../output.ts';

type Word = string | undefined;

export const config = new Command('config')
  .description('show or change settings')
  .argument('[key]', 'a setting (default: show them all)')
  .argument('[value]', 'its new value; a list is separated by commas')
  .option('--unset', 'go back to the default')
  .addHelpText('after', examples('config', 'config exclude blog,notes', 'config exclude --unset'))
  .action(async (key: Word, value: Word, { unset }: { unset?: true }, command: Command) => {
    if (unset && (key === undefined || value !== undefined)) {
      command.error("error: option '--unset' takes a key and no value");
    }
    const result = await withWonted<Setting | Setting[]>(({ config }) => {
      if (key === undefined) return config.list();
      if (unset) return config.unset(key);
      return value === undefined ? config.get(key) : config.set(key, value);
    });
    await present(command, result, () => import('../views/config.ts'));
  });
