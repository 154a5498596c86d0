import type { Client, Tool } from '@modelcontextprotocol/client';
import * as z from 'zod/mini';
import manifest from '../../package.json' with { type: 'json' };
import { parseOrUndefined } from '../hosts/json.ts';
import { readNeeded } from '../text/file.ts';
import { LIMITS } from '../text/limits.ts';

const TOOL_NAME = /^mcp__(.+?)__(.+)$/;

const START_PATIENCE_MS = 30_000;

const texts = z.optional(z.record(z.string(), z.string()));
const server = z.union([
  z.object({ command: z.string(), args: z.optional(z.array(z.string())), env: texts }),
  z.object({ url: z.string(), headers: texts }),
]);
const file = z.object({ mcpServers: z.record(z.string(), z.unknown()) });

/** The servers of the `mcp-servers` setting. Each is started when it is first needed. */
export class McpServers {
  readonly #path: string;
  readonly #clients = new Map<string, Client>();

  constructor(path: string) {
    this.#path = path;
  }

  /** Throws unless a server that is set up could have this tool. It starts nothing. */
  find(name: string) {
    const [, serverName, tool] = TOOL_NAME.exec(name) ?? [];
    if (!serverName || !tool) throw new Error(`there is no tool ${name} here`);
    if (!this.#path) {
      throw new Error(`${name} needs its server: run \`wonted config mcp-servers FILE\``);
    }
    this.#setupOf(serverName);
    return { serverName, tool };
  }

  names(): string[] {
    return this.#path ? Object.keys(this.#entries()) : [];
  }

  async toolsOf(serverName: string): Promise<Tool[]> {
    const client = await this.#clientOf(serverName);
    return (await client.listTools(undefined, { timeout: START_PATIENCE_MS })).tools;
  }

  async call(name: string, args: Record<string, unknown>, signal?: AbortSignal): Promise<unknown> {
    const { serverName, tool } = this.find(name);
    return this.callOn(serverName, tool, args, signal);
  }

  async callOn(
    serverName: string,
    tool: string,
    args: Record<string, unknown>,
    signal?: AbortSignal,
  ): Promise<unknown> {
    const client = await this.#clientOf(serverName);
    const result = await client.callTool({ name: tool, arguments: args }, { signal });
    const text = result.content
      .flatMap((part) => (part.type === 'text' ? part.text : []))
      .join('\n');
    if (result.isError) throw new Error(text);
    const data = /^[[{]/.test(text) ? parseOrUndefined(text) : undefined;
    return result.structuredContent ?? data ?? text;
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#clients.values()].map((client) => client.close()));
  }

  #entries(): Record<string, unknown> {
    const text = readNeeded(this.#path, LIMITS.hostConfig);
    const { data } = file.safeParse(parseOrUndefined(text));
    if (!data) throw new Error(`${this.#path} is not JSON with an mcpServers object`);
    return data.mcpServers;
  }

  #setupOf(name: string): z.infer<typeof server> {
    const setup = server.safeParse(this.#entries()[name]).data;
    if (!setup) throw new Error(`${this.#path} has no command or url for ${name} under mcpServers`);
    return setup;
  }

  async #clientOf(name: string): Promise<Client> {
    return this.#clients.get(name) ?? this.#connect(name);
  }

  async #connect(name: string): Promise<Client> {
    const setup = this.#setupOf(name);
    const { Client, StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client');
    const { StdioClientTransport } = await import('@modelcontextprotocol/client/stdio');
    const client = new Client({ name: manifest.name, version: manifest.version });
    this.#clients.set(name, client);
    await client.connect(
      'url' in setup
        ? new StreamableHTTPClientTransport(new URL(setup.url), {
            requestInit: { headers: setup.headers },
          })
        : new StdioClientTransport({ ...setup, stderr: 'ignore' }),
      { timeout: START_PATIENCE_MS },
    );
    return client;
  }
}
