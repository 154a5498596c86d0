// One home through each interface. Every call returns its cost, and throws if it fails.
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { CLI, startNode, timeNode } from '../process.js';

const LIBRARY_PROCESS = join(import.meta.dirname, 'library-process.js');
const GREETING = {
  protocolVersion: '2025-06-18',
  capabilities: {},
  clientInfo: { name: 'bench', version: '1' },
};

/** Makes it when it is first asked for. */
export function lazy(make) {
  let made;
  return () => {
    made ??= make();
    return made;
  };
}

/** `place` is the `env` and `cwd` of every process. Servers start when they are first used. */
export function interfacesOf(place) {
  const started = [];

  /** A process that answers in lines of JSON. */
  function start(...args) {
    const child = startNode(args, place);
    started.push(child);
    const lines = createInterface(child.stdout);
    const read = async () => JSON.parse((await child.whileAlive(once(lines, 'line')))[0]);
    const tell = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
    function ask(message) {
      tell(message);
      return read();
    }
    return { ...child, read, tell, ask };
  }

  const cli = (...args) => timeNode([CLI, ...args], place);
  const library = lazy(() => start(LIBRARY_PROCESS));

  async function startMcp() {
    const server = start(CLI, 'mcp');
    await server.ask({ jsonrpc: '2.0', id: 0, method: 'initialize', params: GREETING });
    server.tell({ jsonrpc: '2.0', method: 'notifications/initialized' });
    await server.ask({ jsonrpc: '2.0', id: 1, method: 'tools/list' });
    return server;
  }
  const mcp = lazy(startMcp);

  const dashboard = lazy(async () => {
    const server = start(CLI, 'ui', '--port', '0', '--json');
    const { origin, searchParams } = new URL((await server.read()).url);
    return clientOf(server, origin, searchParams.get('token'));
  });

  const service = lazy(async () => {
    const token = cli('token', 'create', 'bench', '--role', 'maintainer', '--json');
    const server = start(CLI, 'serve', '--port', '0', '--json');
    return clientOf(server, (await server.read()).url, JSON.parse(token.stdout).secret);
  });

  return {
    cli,
    hook(event, env = {}) {
      const input = JSON.stringify({ cwd: place.cwd, ...event });
      const there = { ...place, env: { ...place.env, ...env }, input };
      return timeNode([CLI, 'hook', 'claude-code'], there);
    },
    library: (...call) => library().time(() => library().ask(call)),
    /** Until it has listed its tools. */
    async mcpStart() {
      const begun = performance.now();
      const server = await startMcp();
      const cost = { ms: performance.now() - begun, cpuMs: await server.cpuMs() };
      await server.stop();
      return cost;
    },
    async mcp(name, input) {
      const server = await mcp();
      const params = { name, arguments: input };
      const cost = await server.time(() =>
        server.ask({ jsonrpc: '2.0', id: 2, method: 'tools/call', params }),
      );
      const { result } = cost.answer;
      if (!result || result.isError) throw new Error(`${name}: ${JSON.stringify(cost.answer)}`);
      return cost;
    },
    dashboard: async (...request) => (await dashboard())(...request),
    service: async (...request) => (await service())(...request),
    close: () => Promise.all(started.map((child) => child.stop())),
  };
}

const clientOf = (server, origin, token) => (route, input) => {
  const [method, path] = route.split(' ');
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const body = method === 'GET' ? undefined : JSON.stringify(input ?? {});
  return server.time(async () => {
    // A connection that was kept would time out unnoticed while a command runs.
    const request = { method, headers: { ...headers, connection: 'close' }, body };
    const response = await fetch(`${origin}/api${path}`, request);
    const bytes = Buffer.from(await response.arrayBuffer());
    if (!response.ok) throw new Error(`${route}: ${bytes}`);
    return bytes;
  });
};
