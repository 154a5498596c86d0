import type { Tool } from '@modelcontextprotocol/client';
import * as z from 'zod/mini';
import { fileSetting } from '../../library/settings.ts';
import { McpServers } from '../../run/mcp-servers.ts';
import { messageOf } from '../../text/error.ts';
import { startOf } from '../../text/excerpt.ts';
import { contentId } from '../../text/hash.ts';
import { requireApproval } from './approval.ts';
import { defineTool } from './define.ts';
import { cut } from './page.ts';
import type { AgentTool, Surroundings, Toolbox } from './tool.ts';

const DESCRIPTION_LENGTH = 1000;
const RESULT_LENGTH = 24_000;
/** A provider refuses the whole request for one name of another form. */
const FIT_NAME = /^[\w-]{1,64}$/;

export async function mcpTools(surroundings: Surroundings): Promise<Toolbox> {
  const servers = new McpServers(fileSetting(surroundings.workspace, 'mcp-servers'));
  const problems: string[] = [];

  async function orNone<Item>(what: string, list: () => Promise<Item[]>): Promise<Item[]> {
    try {
      return await list();
    } catch (error) {
      problems.push(`${what} cannot be used: ${startOf(messageOf(error), DESCRIPTION_LENGTH)}`);
      return [];
    }
  }

  async function toolsOf(server: string): Promise<AgentTool[]> {
    const listed = await orNone(`The MCP server ${server}`, () => servers.toolsOf(server));
    return listed.map((tool) => toolOf(surroundings, servers, server, tool));
  }

  const names = await orNone('The mcp-servers file', async () => servers.names());
  const tools = (await Promise.all(names.map(toolsOf))).flat();
  problems.sort();
  return { tools, problems, instructions: problems.join('\n'), close: () => servers.close() };
}

/** A read-only hint spares no question: it is the server's own word, and a query can leak too. */
function toolOf(surroundings: Surroundings, servers: McpServers, server: string, tool: Tool) {
  const name = `mcp__${server}__${tool.name}`;
  const defined = defineTool({
    name: fitName(name),
    description: cut(tool.description ?? '', DESCRIPTION_LENGTH),
    input: z.record(z.string(), z.unknown()),
    isRepeatable: false,
    async call(input, signal) {
      const target = `${name} ${JSON.stringify(input)}`;
      await requireApproval(surroundings, { need: 'tool', target });
      const result = await servers.callOn(server, tool.name, input, signal);
      const text = typeof result === 'string' ? result : JSON.stringify(result);
      return cut(text, RESULT_LENGTH) || '(no text)';
    },
  });
  return { ...defined, schema: tool.inputSchema };
}

function fitName(name: string): string {
  if (FIT_NAME.test(name)) return name;
  return `${name.replace(/[^\w-]/g, '_').slice(0, 55)}_${contentId(name).slice(0, 8)}`;
}
