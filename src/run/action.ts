import type { ToolUse } from '../episode/entry.ts';
import { parseOrUndefined } from '../hosts/json.ts';
import { asText } from '../skill/procedure/values.ts';
import type { BasicStep, ModelStep, ShellStep, ToolStep } from '../skill/procedure.ts';
import { messageOf } from '../text/error.ts';
import { commandOf } from './command.ts';
import { confirm } from './consent/confirm.ts';
import { harmOf } from './consent/harm.ts';
import { Halt, ownTool } from './context.ts';
import { describe } from './describe.ts';
import { execute } from './execute.ts';
import type { Frame } from './frame.ts';
import { askModel } from './model-step.ts';

interface Done {
  result: unknown;
  /** For the journal, where that is more than the result. */
  printed?: string;
}

/** Takes a step that calls a command, a tool, the model or the user, and adds it to the journal. */
export async function takeAction(step: BasicStep | ModelStep, frame: Frame): Promise<unknown> {
  const { journal } = frame.run;
  const planned = describe(step, frame);
  let use: ToolUse | undefined;
  try {
    use = toolUseOf(step, frame);
    const { result, printed = asText(result) } = await carryOut(step, frame);
    journal.add({ ...planned, status: 'done', output: printed }, use);
    return result;
  } catch (error) {
    if (error instanceof Halt) {
      journal.add({ ...planned, status: 'stopped', needs: use ? 'confirmation' : 'handover' }, use);
      throw error;
    }
    const output = messageOf(error);
    journal.add({ ...planned, status: 'failed', output }, use);
    throw new Halt('failed', `${planned.id} failed: ${output.split('\n', 1)[0]}`);
  }
}

/** The step as an episode holds it. */
function toolUseOf(step: BasicStep | ModelStep, frame: Frame): ToolUse | undefined {
  if (step.kind === 'tool') return { kind: 'tool', name: step.tool, args: frame.fields(step.args) };
  if (step.kind !== 'shell') return undefined;
  const { words, folder } = commandOf(step, frame);
  return { kind: 'shell', command: words, cwd: folder };
}

async function carryOut(step: BasicStep | ModelStep, frame: Frame): Promise<Done> {
  if (step.kind === 'shell') return runCommand(step, frame);
  if (step.kind === 'tool') return { result: await callTool(step, frame) };
  if (step.kind !== 'model') return handOver(step, frame);
  const result = await askModel(step, frame);
  frame.run.draft = asText(result);
  return { result };
}

async function runCommand(step: ShellStep, frame: Frame): Promise<Done> {
  const command = commandOf(step, frame);
  const harm = harmOf(command.words);
  if (harm === 'unknown') await confirm(step, frame);
  if (harm !== 'none') frame.run.journal.changes++;
  const { stdout, stderr, failure } = await execute(command);
  if (failure) throw new Error(failure);
  return { result: parsed(stdout, step), printed: (stdout + stderr).trimEnd() };
}

function parsed(stdout: string, { parse }: ShellStep): unknown {
  if (parse === 'lines') return stdout.split(/\r?\n/).filter(Boolean);
  if (parse !== 'json') return stdout.trimEnd();
  const data = parseOrUndefined(stdout);
  if (data === undefined) throw new Error(`what it printed is no JSON\n${stdout.trimEnd()}`);
  return data;
}

async function callTool(step: ToolStep, frame: Frame): Promise<unknown> {
  const { options, servers, journal } = frame.run;
  const own = ownTool(frame.run, step.tool);
  // What a server says of its own tools is not taken on trust.
  if (!own?.harmless) {
    await confirm(step, frame);
    journal.changes++;
  }
  const args = frame.fields(step.args);
  return own ? own.call(args) : servers.call(step.tool, args, options.signal);
}

async function handOver(step: BasicStep, frame: Frame): Promise<Done> {
  const planned = describe(step, frame);
  if (!(await frame.run.ask.handover?.(planned))) {
    throw new Halt('stopped', `${planned.id} needs you or your agent: ${planned.text}`);
  }
  frame.run.journal.changes++;
  return { result: '' };
}
