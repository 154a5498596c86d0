import { Command } from 'commander';
import type { ServiceOptions } from '../../server/service/service.ts';
import { examples, portNumber, positive } from '../define.ts';
import { announce, tell } from '../output.ts';
import { untilStopped } from '../signals.ts';

const DEFAULT_PORT = 8378;
const DEFAULT_RATE = 1200;

export const serve = new Command('serve')
  .description('serve many users over HTTP and MCP, each with a library of their own')
  .option('--port <number>', '0 takes any that is free', portNumber, DEFAULT_PORT)
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .option('--rate <number>', 'the requests that one user may make a minute', positive, DEFAULT_RATE)
  .option('--run-tests', "run the tests of callers' skills in the sandbox")
  .addHelpText('after', examples('serve', 'serve --host 0.0.0.0 --port 8080'))
  .action(async (options: Omit<ServiceOptions, 'log'>, command: Command) => {
    // Node would take an empty one for every address.
    if (options.host.trim() === '') command.error('error: --host is empty');
    const { startService } = await import('../../server/service/service.ts');
    const { url, stop } = await startService({ ...options, log: tell });
    const stopped = untilStopped();
    await announce(command, { url }, () => import('../views/serve.ts'));
    await stopped;
    await stop();
  });
