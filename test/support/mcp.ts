import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { CLI, newCli } from './cli.ts';
import { scratch } from './scratch.ts';

/** The SDK's client on the built `wonted mcp`, which works in a new project. */
export async function connect(cli = newCli(), cwd = scratch()) {
  const client = new Client({ name: 'test', version: '1.0.0' });
  const command = { command: process.execPath, args: [CLI, 'mcp'], env: cli.env, cwd };
  await client.connect(new StdioClientTransport(command));
  onTestFinished(() => client.close());

  async function call(name, input) {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    return { text: content[0].text, isError };
  }
  return { client, call, cli, cwd };
}
