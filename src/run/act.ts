import type { ToolUse } from '../episode/entry.ts';
import type { PlannedStep } from '../library/runs/api.ts';
import { asText } from '../skill/procedure/values.ts';
import type { BasicStep, ModelStep, ShellStep, ToolStep } from '../skill/procedure.ts';
import { commandOf, execute } from './command.ts';
import { confirm, UNKNOWN_DESTINATION } from './consent/confirm.ts';
import { harmOf } from './consent/harm.ts';
import { destinationsOf } from './consent/push.ts';
import { callText, describe, lineOf, withNothingHidden } from './describe.ts';
import { askModel } from './model-step.ts';
import { type Frame, Halt, type Run } from './state.ts';

/** A step that is ready to be taken. */
interface Deed {
  /** The command or call, exactly as it is made. */
  text?: string;
  use?: ToolUse;
  take(planned: PlannedStep): Promise<{ result: unknown; printed?: string }>;
}

/** Takes a step that reaches out of the procedure, and writes down what came of it. */
export async function act(step: BasicStep | ModelStep, frame: Frame): Promise<unknown> {
  const { journal } = frame.run;
  const planned = describe(step, frame);
  let deed: Deed | undefined;
  try {
    deed = deedOf(step, frame);
    planned.text = withNothingHidden(deed.text ?? planned.text);
    const { result, printed = asText(result) } = await deed.take(planned);
    journal.add({ ...planned, status: 'done', output: printed }, deed.use);
    return result;
  } catch (error) {
    if (error instanceof Halt) {
      const needs = deed?.use ? 'confirmation' : 'handover';
      journal.add({ ...planned, status: 'stopped', needs }, deed?.use);
      throw error;
    }
    const message = error instanceof Error ? error.message : String(error);
    journal.add({ ...planned, status: 'failed', output: message }, deed?.use);
    throw new Halt('failed', `${planned.id} failed: ${message.split('\n', 1)[0]}`);
  }
}

function deedOf(step: BasicStep | ModelStep, frame: Frame): Deed {
  if (step.kind === 'shell') return commandDeed(step, frame);
  if (step.kind === 'tool') return toolDeed(step, frame);
  if (step.kind === 'model') return { take: async () => ({ result: await askModel(step, frame) }) };
  return {
    async take(planned) {
      const isDone = await frame.run.ask.handover?.(planned);
      if (!isDone)
        throw new Halt('stopped', `${planned.id} needs you or your agent: ${planned.text}`);
      frame.run.journal.changes++;
      return { result: '' };
    },
  };
}

function commandDeed(step: ShellStep, frame: Frame): Deed {
  const command = commandOf(step, frame);
  const { words, folder, input } = command;
  return {
    text: lineOf(words),
    use: { kind: 'shell', command: words, cwd: folder },
    async take(planned) {
      const harm = harmOf(words);
      if (harm === 'unknown') {
        const found = await destinationsOf(command);
        const destinations = found === 'unknown' ? [UNKNOWN_DESTINATION] : found;
        const target = { ...planned, folder, destinations };
        await confirm(frame, step, { ...target, input: input && withNothingHidden(input) });
      }
      if (harm !== 'none') frame.run.journal.changes++;
      const { stdout, stderr, failure } = await execute(command);
      if (failure) throw new Error(failure);
      return { result: parsed(stdout, step), printed: (stdout + stderr).trimEnd() };
    },
  };
}

function parsed(stdout: string, { parse }: ShellStep): unknown {
  if (parse === 'json') return JSON.parse(stdout);
  return parse === 'lines' ? stdout.split(/\r?\n/).filter(Boolean) : stdout.trimEnd();
}

function toolDeed(step: ToolStep, frame: Frame): Deed {
  const { options, servers, journal, cwd } = frame.run;
  const args = frame.fill({ map: step.args }) as Record<string, unknown>;
  const own = ownTool(frame.run, step.tool);
  return {
    text: callText(step.tool, args),
    use: { kind: 'tool', name: step.tool, args },
    async take(planned) {
      // What a server says of its own tools is not taken on trust.
      if (!own?.harmless) {
        await confirm(frame, step, { ...planned, folder: cwd, destinations: [] });
        journal.changes++;
      }
      return {
        result: await (own ? own.call(args) : servers.call(step.tool, args, options.signal)),
      };
    },
  };
}

export const ownTool = ({ options: { tools = {} } }: Run, name: string) =>
  Object.hasOwn(tools, name) ? tools[name] : undefined;
