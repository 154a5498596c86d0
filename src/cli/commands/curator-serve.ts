import { Command } from 'commander';
import { examples, mayDownload, portNumber, typedPath, withWonted } from '../define.ts';
import { announce, tell } from '../output.ts';
import { untilStopped } from '../signals.ts';

const DEFAULT_PORT = 8377;

export const serve = new Command('serve')
  .description('serve a trained curator on this machine, as an OpenAI-compatible model')
  .argument('<adapter>', 'the folder of an adapter, which `curator train` names', typedPath)
  .option('--port <number>', 'on 127.0.0.1; 0 takes any that is free', portNumber, DEFAULT_PORT)
  .addHelpText('after', examples('curator serve ./adapter --port 8400'))
  .action(async (adapter: string, { port }: { port: number }, command: Command) => {
    const { serveAdapter } = await import('../../server/adapter.ts');
    const home = await withWonted(async (wonted) => wonted.home);
    tell('Starting the trainer, and loading the model.');
    const { url, model, failed, close } = await serveAdapter(adapter, port, {
      home,
      env: process.env,
      mayInstall: (question) => mayDownload(command, question),
    });
    try {
      const stopped = untilStopped();
      await announce(command, { url, model }, () => import('../views/curator-serve.ts'));
      await Promise.race([stopped, failed]);
    } finally {
      await close();
    }
  });
