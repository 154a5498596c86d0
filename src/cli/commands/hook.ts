import { Command } from 'commander';
import { examples } from '../define.ts';

/** Only its help. `main` runs a hook before any of this is loaded. */
export const hook = new Command('hook')
  .description('answer an event of your agent, which calls this itself')
  .argument('<host>', 'the agent whose event is on standard input')
  .addHelpText('after', examples('hook claude-code < event.json'))
  .action(() => {
    throw new Error('Put `hook HOST` before any option.');
  });
