import { existsSync, readSync, writeSync } from 'node:fs';
import { resolve } from 'node:path';
import { HOSTS } from '../hosts/hosts.ts';
import { isObject, type JsonObject, parseOrUndefined } from '../hosts/json.ts';
import { BadIndexError } from '../recall/indexing/layer-file.ts';
import { messageOf } from '../text/error.ts';
import { expandHome } from '../text/file.ts';
import { inMegabytes, LIMITS } from '../text/limits.ts';
import { learnSoon, type Program, runLearner } from './background.ts';
import { logError } from './logs.ts';
import { preview, respond } from './respond.ts';
import { listSetting } from './settings.ts';
import { spool } from './spool.ts';
import { noticeChanges } from './written.ts';

const PROBE_ANSWER = '<wonted>The hook works. No skill fits this event.</wonted>';

/** `wonted hook HOST`. It never throws, and prints one JSON object or nothing. */
export async function runHook(host: string, script: string, env: NodeJS.ProcessEnv): Promise<void> {
  const declared = process.platform === 'win32' ? env.USERPROFILE : env.HOME;
  const userHome = declared || (await import('node:os')).homedir();
  const home = resolve(expandHome(env.WONTED_HOME || '~/.wonted', userHome));
  const program = { home, script, env };
  try {
    if (host === '--learner') return await runLearner(program);
    const answer = await answerTo(host, program, userHome);
    if (answer) print(JSON.stringify(answer));
  } catch (error) {
    report(error, host, program);
  }
}

async function answerTo(
  name: string,
  program: Program,
  userHome: string,
): Promise<JsonObject | undefined> {
  const { home, env } = program;
  const host = HOSTS.find((known) => known.name === name);
  if (!host) throw new Error(`Name one of these hosts: ${HOSTS.map((it) => it.name).join(', ')}.`);
  const format = host.hook;
  // The parser's own message would quote the user's text.
  const input = parseOrUndefined(readInput());
  if (!isObject(input)) throw new Error('The host sent no JSON object.');
  const event = format.eventOf(input);
  if (!event || (event.user && !listSetting(home, 'my-ids').includes(event.user))) return undefined;

  const now = env.WONTED_NOW ? new Date(env.WONTED_NOW) : new Date();
  const invocation = { home, host, user: { env, home: userHome }, now };
  if (env.WONTED_PROBE) return format.answerOf(preview(event, invocation) || PROBE_ANSWER, input);
  if (!existsSync(home)) return undefined;
  if (event.kind === 'turn-end') {
    const { session, history } = event;
    spool(home, { kind: 'turn-end', session, at: now.toISOString(), history });
    learnSoon(program);
    return undefined;
  }
  if (event.kind === 'prompt') {
    await noticeChanges(home, event.session).catch((error) => report(error, name, program));
  }
  const context = respond(event, invocation);
  return context ? format.answerOf(context, input) : undefined;
}

function report(error: unknown, host: string, { home, env }: Program): void {
  try {
    writeSync(2, `wonted hook: ${messageOf(error)}\n`);
    if (env.WONTED_PROBE || !existsSync(home)) return;
    logError(home, host, error);
    if (error instanceof BadIndexError) spool(home, { kind: 'bad-index' });
  } catch {
    // There is nowhere left to tell, and the host must not be disturbed.
  }
}

// Node's streams take longer to load than the rest of a hook takes to run.

function readInput(): string {
  const chunks: Buffer[] = [];
  for (let size = 0; size <= LIMITS.record; ) {
    const chunk = Buffer.allocUnsafe(65_536);
    const length = whenReady(() => readSync(0, chunk));
    if (length === 0) return Buffer.concat(chunks).toString().trimStart();
    chunks.push(chunk.subarray(0, length));
    size += length;
  }
  throw new Error(`The host sent more than ${inMegabytes(LIMITS.record)}.`);
}

function print(text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(1, bytes, done));
}

/** A host's pipe may be one that does not block. On Windows, its end is an error. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF') return 0;
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
