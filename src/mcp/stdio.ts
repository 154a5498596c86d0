import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { createServer, type ServerOptions } from './server.ts';

/** When stdin closes, running calls are called off, and nothing else keeps the process alive. */
export function serve(options: ServerOptions, onerror: (error: Error) => void): void {
  // The streams are named, because the SDK's own way to find them does not survive bundling.
  const transport = new StdioServerTransport(process.stdin, process.stdout);
  serveStdio(() => createServer(options), { transport, onerror });
}
