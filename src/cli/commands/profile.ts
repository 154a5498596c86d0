import { Argument, Command } from 'commander';
import type { ProfileEntry } from '../../library/profile/api.ts';
import { examples, withWonted } from '../define.ts';
import { present } from '../output.ts';

const USAGE = { list: [], set: ['a key', 'a value'], unset: ['a key'] };

export const profile = new Command('profile')
  .description('show or change what is known of you and your style')
  .addArgument(new Argument('[action]', 'what to do').choices(Object.keys(USAGE)).default('list'))
  .argument('[key]', 'like tone, language or recipient.reports')
  .argument('[value]', 'its new value')
  .option('--here', 'only for the project in this folder')
  .addHelpText(
    'after',
    examples('profile', 'profile set tone formal', 'profile unset emoji --here'),
  )
  .action(async (action: keyof typeof USAGE, key = '', value = '', { here }, command: Command) => {
    if (command.args.slice(1).length !== USAGE[action].length) {
      command.error(`error: '${action}' takes ${USAGE[action].join(' and ') || 'no key'}`);
    }
    const options = { cwd: here ? process.cwd() : undefined };
    const result = await withWonted<ProfileEntry | ProfileEntry[]>(({ profile }) => {
      if (action === 'list') return profile.list(options);
      return action === 'set' ? profile.set(key, value, options) : profile.unset(key, options);
    });
    await present(command, result, async () => {
      const views = await import('../views/profile.ts');
      return { view: action === 'unset' ? views.removed : views.view };
    });
  });
