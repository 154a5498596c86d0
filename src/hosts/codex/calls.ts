import type { Entry, ResultEntry } from '../../episode/entry.ts';
import { argumentsOf, type JsonObject, objectOf, stringOf, textsOf } from '../json.ts';
import { type Output, processResultsIn, readOutput, verdictIn } from './output.ts';
import { callsInScript, type NamedCall } from './script.ts';
import { usesOf } from './tools.ts';

/** A call that waits for output. A poll stands for the command that it asks about. */
interface Awaited {
  id: string;
  role: 'command' | 'poll' | 'tool' | 'mechanics';
}

const SCRIPT_HEADER = /^Script (\w+)(?: with cell ID (\S+))?.*\n(?:Wall time.*\n)?(?:Output:\n?)?/;

/** Joins the calls of one episode to their results, which may come much later, through polls. */
export class Calls {
  /** By call id, and by the id of a script's cell. */
  readonly #awaited = new Map<string, Awaited[]>();
  readonly #commandOfProcess = new Map<string, string>();
  /** A script need not print the id of the process that it leaves running. */
  #lastUnfinished = '';
  #count = 0;

  translate(item: JsonObject): Entry[] {
    const callId = stringOf(item.call_id);
    const name = [item.namespace, item.name].filter(Boolean).join('__');
    switch (item.type) {
      case 'function_call':
        return this.#start(callId, [{ name, args: argumentsOf(item.arguments) }]);
      case 'local_shell_call':
        return this.#start(callId, [{ name: 'local_shell', args: objectOf(item.action) }]);
      case 'custom_tool_call': {
        const input = stringOf(item.input);
        return this.#start(
          callId,
          name === 'exec' ? callsInScript(input) : [{ name, args: { input } }],
        );
      }
      case 'function_call_output':
      case 'custom_tool_call_output':
        return this.#finish(this.#awaited.get(callId) ?? [], textsOf(item.output));
      default:
        return [];
    }
  }

  #start(callId: string, calls: NamedCall[]): Entry[] {
    const entries: Entry[] = [];
    const awaited = calls.flatMap(({ name, args }): Awaited[] => {
      if (name === 'wait') return this.#awaited.get(`cell ${args.cell_id}`) ?? [];
      if (name === 'write_stdin') return [this.#poll(args)];
      const id = String(this.#count++);
      const uses = usesOf(name, args);
      entries.push({ kind: 'call', id, uses });
      if (uses.length === 0) return [{ id, role: 'mechanics' }];
      return [{ id, role: uses[0]?.kind === 'shell' ? 'command' : 'tool' }];
    });
    this.#awaited.set(callId, awaited);
    return entries;
  }

  #poll(args: JsonObject): Awaited {
    // A command that the agent ended with Ctrl-C did not fail.
    if (stringOf(args.chars).includes('\x03')) return { id: '', role: 'poll' };
    const process = String(args.session_id);
    const id = this.#commandOfProcess.get(process) ?? this.#lastUnfinished;
    this.#commandOfProcess.set(process, id);
    return { id, role: 'poll' };
  }

  #finish(awaited: Awaited[], parts: string[]): Entry[] {
    const [first = '', ...rest] = parts;
    const [header, state, cell] = SCRIPT_HEADER.exec(first) ?? [];
    if (header === undefined) {
      const output = readOutput(parts.join('\n'));
      return awaited.flatMap((call) => this.#result(call, output));
    }
    const printed = [first.slice(header.length), ...rest].filter(Boolean);
    const outputs = outputsByCall(awaited, printed);
    const unanswered = awaited.filter((call) => !outputs.get(call)?.status);
    if (cell) this.#awaited.set(`cell ${cell}`, unanswered);
    if (state === 'failed') markFailure(unanswered, printed.at(-1) ?? '', outputs);
    return awaited.flatMap((call) => {
      const output = outputs.get(call) ?? { output: '' };
      return this.#result(call, state === 'completed' ? output : { status: 'unknown', ...output });
    });
  }

  #result({ id, role }: Awaited, { output, status, process }: Output): ResultEntry[] {
    if (role === 'poll' && output.startsWith('write_stdin failed')) return [];
    if (process) this.#commandOfProcess.set(process, id);
    const isOpen = status === undefined || status === 'unknown';
    if (role === 'command' && isOpen) this.#lastUnfinished = id;
    else if (!isOpen && id === this.#lastUnfinished) this.#lastUnfinished = '';
    const otherwise = role === 'command' || role === 'poll' ? 'unknown' : 'ok';
    return [{ kind: 'result', id, status: status ?? otherwise, output }];
  }
}

/** Which of a script's calls printed what. Where that is in doubt, a call gets no output. */
function outputsByCall(calls: Awaited[], printed: string[]): Map<Awaited, Output> {
  const processes = calls.filter(({ role }) => role === 'command' || role === 'poll');
  const results = processes.length > 0 ? printed.flatMap(processResultsIn) : [];
  if (results.length > 0) {
    if (processes.length === 1) return paired(processes, results.slice(-1));
    const known = processes.filter(({ id }) => id !== '' || processes.length === results.length);
    return paired(known, results);
  }
  const working = calls.filter(({ role }) => role !== 'mechanics');
  const printing = processes.length > 0 ? processes : working;
  const texts = printed.filter((text) => text !== '{}');
  if (texts.length === working.length) return paired(working, texts.map(plainOutput));
  if (texts.length === printing.length) return paired(printing, texts.map(plainOutput));
  return printing.length === 1 ? paired(printing, [plainOutput(texts.join('\n'))]) : new Map();
}

function plainOutput(text: string): Output {
  // Scripts often print the id of a process that is still running, on a line of its own.
  return { output: readOutput(text).output.replace(/^session(?:_id)?[=:] ?\d+$/gim, '') };
}

function paired(calls: Awaited[], outputs: Output[]): Map<Awaited, Output> {
  return new Map(
    outputs.flatMap((output, at) => (calls[at] ? [[calls[at], output] as const] : [])),
  );
}

/** A script stops at the call that throws, and those after it never run. */
function markFailure(calls: Awaited[], error: string, outputs: Map<Awaited, Output>): void {
  const output = error.replace(/^Script error:\n/, '');
  const status = verdictIn(output);
  if (!status) return;
  const role = output.startsWith('apply_patch') ? 'tool' : calls[0]?.role;
  const [thrower, ...later] = calls.slice(calls.findIndex((call) => call.role === role));
  if (thrower) outputs.set(thrower, { status, output });
  for (const call of later) {
    if (call.role !== 'poll') outputs.set(call, { status: 'blocked', output: '' });
  }
}
