import { Command } from 'commander';
import { examples, portNumber, withWonted } from '../define.ts';
import { announce, tell, wantsJson } from '../output.ts';
import { untilStopped } from '../signals.ts';

const DEFAULT_PORT = 8376;

export const ui = new Command('ui')
  .description('open the dashboard in your browser')
  .option('--port <number>', 'on 127.0.0.1; 0 takes any that is free', portNumber, DEFAULT_PORT)
  .option('--no-open', 'only print the address')
  .addHelpText('after', examples('ui', 'ui --port 0 --json'))
  .action(async ({ port, open }: { port: number; open: boolean }, command: Command) => {
    const { serveDashboard } = await import('../../server/dashboard/dashboard.ts');
    await withWonted(async (wonted) => {
      const { url, close } = await serveDashboard(wonted, port);
      const stopped = untilStopped();
      await announce(command, { url }, () => import('../views/ui.ts'));
      if (open && process.stdout.isTTY && !wantsJson(command)) await openBrowser(url);
      await stopped;
      await close();
    });
  });

async function openBrowser(url: string): Promise<void> {
  const { openPrivately } = await import('../browser.ts');
  await openPrivately(url).catch(() => tell('No browser could be started. Open the address.'));
}
