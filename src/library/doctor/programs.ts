import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { UserPlaces } from '../../hosts/host.ts';
import { objectOf, objectsOf, parseOrUndefined, stringOf } from '../../hosts/json.ts';
import { wordsOf } from '../../hosts/setup/data.ts';
import type { PlacedCommand } from '../../hosts/setup/declaration.ts';
import { splitLine } from '../../hosts/setup/entries.ts';

const PATIENCE_MS = 20_000;

/** The words of a command, whether it is written as a list or as a line for a shell. */
export function commandWords(found: PlacedCommand): string[] {
  const line = lineOf(found);
  return line === undefined ? wordsOf(found) : splitLine(line);
}

/** The words that start a command as its host does, which may be through a shell. */
export function launchWords(found: PlacedCommand): string[] {
  const line = lineOf(found);
  if (line?.startsWith('& ')) return ['powershell', '-NoProfile', '-Command', line];
  return line && process.platform !== 'win32' ? ['/bin/sh', '-c', line] : commandWords(found);
}

function lineOf({ value: { command, args } }: PlacedCommand): string | undefined {
  return typeof command === 'string' && !args ? command : undefined;
}

/** What a program printed. Throws an error that names the cause if it fails. */
export function run([program = '', ...args]: string[], user: UserPlaces, input = '') {
  const options = { ...optionsFor(user), input, timeout: PATIENCE_MS, encoding: 'utf8' } as const;
  const { status, error, stdout, stderr } = spawnSync(program, args, options);
  if (status === 0) return { stdout, stderr };
  throw new Error(causeIn(stderr ?? '') || error?.message || `it exited with ${status}`);
}

/** Starts an MCP server, asks for its tools, and ends it. */
export async function listTools([program = '', ...args]: string[], user: UserPlaces) {
  // Node's own `timeout` would keep this process waiting when the program is not there.
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const server = spawn(program, args, { ...optionsFor(user), signal });
  const closed = new Promise((resolve) => server.on('close', resolve));
  let complaints = '';
  const complain = (text: unknown) => {
    complaints += `${text}\n`;
  };
  server.on('error', complain).stderr.on('data', complain);
  server.stdin.on('error', complain);

  const tools = await askForTools(server);
  server.stdin.end();
  server.kill();
  await closed;
  if (!tools) throw new Error(causeIn(complaints) || 'it gave no answer');
  return tools;
}

async function askForTools({ stdin, stdout }: ChildProcessWithoutNullStreams) {
  const send = (body: object) => stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...body })}\n`);
  const clientInfo = { name: 'wonted-doctor', version: '1' };
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo };
  send({ id: 'start', method: 'initialize', params });

  for await (const line of createInterface({ input: stdout })) {
    const { id, result } = objectOf(parseOrUndefined(line));
    if (id === 'tools') return objectsOf(objectOf(result).tools).map(({ name }) => stringOf(name));
    if (id !== 'start') continue;
    send({ method: 'notifications/initialized' });
    send({ id: 'tools', method: 'tools/list' });
  }
  return undefined;
}

/** A host need not have Wonted's variables, so the command must work without them. */
function optionsFor({ env, home }: UserPlaces) {
  const { WONTED_HOME: _home, WONTED_INTERNAL: _internal, ...inherited } = env;
  const probing = { ...inherited, WONTED_PROBE: '1' };
  return { env: probing, cwd: home, windowsHide: true };
}

/** Node prints a crash's source line first, and its message further down. */
export function causeIn(stderr: string): string {
  const lines = stderr.trim().split(/\r?\n/);
  return lines.find((line) => /^\w*error\b/i.test(line)) ?? lines[0] ?? '';
}
