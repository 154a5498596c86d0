import type { Target } from '../../library/api/run.ts';
import { timestamp } from '../../library/workspace.ts';
import type { ShellStep, ToolStep } from '../../skill/procedure.ts';
import { hasPermit, savePermit } from '../../store/permits.ts';
import { badInput } from '../../text/error.ts';
import { spelledOut } from '../../text/inert.ts';
import { commandOf } from '../command.ts';
import { Halt } from '../context.ts';
import { describe } from '../describe.ts';
import type { Frame } from '../frame.ts';
import { grantId, openSlotOf } from './grant.ts';
import { destinationsOf } from './push.ts';

const UNKNOWN_DESTINATION = 'a remote and a branch that Wonted cannot tell';

/** Returns only if the user has granted this very step to the skill, or confirms its target now. */
export async function confirm(step: ShellStep | ToolStep, frame: Frame): Promise<void> {
  const { workspace, options, ask } = frame.run;
  const target = await targetOf(step, frame);
  if (await hasPermit(workspace.store, grantId(step, frame, target))) return;

  const consent = frame.isAmong(options.grant, step) ? 'always' : await ask.confirmation?.(target);
  if (consent !== 'once' && consent !== 'always') {
    const what = [target.text, ...target.destinations].join(', to ');
    throw new Halt('stopped', `the step ${target.id} was not confirmed: ${what}`);
  }
  if (consent === 'always' && target.canBeGranted) await saveGrant(step, frame, target);
}

/** Grants a step without taking it. Its target must be known by now. */
export async function grantAhead(step: ShellStep | ToolStep, frame: Frame): Promise<void> {
  const refusal = (why: string) => badInput(`${frame.idOf(step)} cannot be granted now: ${why}.`);
  const open = openSlotOf(step, frame);
  if (open) throw refusal(`its target depends on ${open}, which has no value yet`);
  const target = await targetOf(step, frame);
  if (!target.canBeGranted) throw refusal(`it goes to ${UNKNOWN_DESTINATION}`);
  await saveGrant(step, frame, target);
}

async function targetOf(step: ShellStep | ToolStep, frame: Frame): Promise<Target> {
  const planned = describe(step, frame);
  if (step.kind === 'tool') {
    return { ...planned, folder: frame.run.cwd, destinations: [], canBeGranted: true };
  }
  const command = commandOf(step, frame);
  const destinations = await destinationsOf(command);
  return {
    ...planned,
    folder: command.folder,
    input: command.input && spelledOut(command.input),
    destinations: destinations ?? [UNKNOWN_DESTINATION],
    canBeGranted: destinations !== undefined,
  };
}

async function saveGrant(step: ShellStep | ToolStep, frame: Frame, target: Target): Promise<void> {
  const { workspace, granted } = frame.run;
  const grant = { id: grantId(step, frame, target), skill: frame.skill.id, kind: 'step' } as const;
  await savePermit(workspace.store, grant, timestamp(workspace));
  granted.push(target);
}
