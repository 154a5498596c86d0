// One home through each interface. Every call returns its cost, and throws if it fails.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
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

/** The rows of a call without arguments, which the command line and the library name alike. */
export const plainCall = (name, path) => ({
  'command line': (it) => it.cli(name),
  library: (it) => it.library(name),
  ...(path && { dashboard: (it) => it.dashboard(`GET ${path}`) }),
});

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

  /** By default it is the first of its session, which is the dearest case. */
  function hook(name, fields) {
    const event = { hook_event_name: name, session_id: randomUUID(), cwd: place.cwd, ...fields };
    return timeNode([CLI, 'hook', 'claude-code'], { ...place, input: JSON.stringify(event) });
  }

  return {
    cli,
    hook,
    /** While this process holds the learner's lock, the hook starts no learner of its own. */
    stopHook(fields) {
      const folder = join(place.env.WONTED_HOME, 'hook');
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, 'learn.lock'), String(process.pid));
      return hook('Stop', fields);
    },
    // It exits with 1 where it finds no agent.
    doctor: () => timeNode([CLI, 'doctor'], { ...place, statuses: [0, 1] }),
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
