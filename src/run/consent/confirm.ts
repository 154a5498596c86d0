import { digestOfFiles } from '../../library/gate/submission.ts';
import type { Target } from '../../library/runs/api.ts';
import { timestamp } from '../../library/workspace.ts';
import { PROCEDURE_FILE, skillFileName } from '../../skill/files.ts';
import { namesRecipient } from '../../skill/procedure/recipients.ts';
import { slotsOf } from '../../skill/procedure/steps.ts';
import { asText, rootOf, slotsIn } from '../../skill/procedure/values.ts';
import { procedureYaml } from '../../skill/procedure/write.ts';
import type { ShellStep, ToolStep } from '../../skill/procedure.ts';
import { hasPermit, savePermit } from '../../store/permits.ts';
import { contentId } from '../../text/hash.ts';
import { type Frame, Halt } from '../state.ts';
import { recipientAt } from './recipients.ts';

type Guarded = ShellStep | ToolStep;

/** A mail address, a handle, a channel or a URL, with nothing around it. */
const ADDRESS = /^(?=\S+$)(#|[^@]*@|\w+:\/\/)/;

export const UNKNOWN_DESTINATION = 'a remote and a branch that Wonted cannot tell';

/** Returns only if the user has granted this very step to the skill, or confirms its target now. */
export async function confirm(frame: Frame, step: Guarded, target: Target): Promise<void> {
  const { workspace, ask } = frame.run;
  const id = grantId(frame, step, target);
  if (await hasPermit(workspace.store, id)) return;

  const consent = await ask.confirmation?.(target);
  if (consent !== 'once' && consent !== 'always') {
    const where = target.destinations.map((destination) => `, to ${destination}`).join('');
    throw new Halt('stopped', `${target.id} was not confirmed: ${target.text}${where}`);
  }
  if (consent === 'always' && !target.destinations.includes(UNKNOWN_DESTINATION)) {
    const grant = { id, skill: frame.skill.id, kind: 'step' } as const;
    await savePermit(workspace.store, grant, timestamp(workspace));
  }
}

/** A grant is for a step as it is written, with its code, in one folder, to the same recipients. */
function grantId(frame: Frame, step: Guarded, { folder, destinations }: Target): string {
  const { id, procedure, files } = frame.skill;
  const names = slotsOf(step).map(rootOf);
  const written = procedureYaml({
    format: 1,
    scope: 'global',
    triggers: {},
    parameters: procedure.parameters.flatMap(({ name, type, default: usual }) =>
      names.includes(name) ? { name, type, default: usual } : [],
    ),
    steps: [{ ...step, id: '' }],
  });
  const code = files.filter(({ path }) => path !== PROCEDURE_FILE && !skillFileName([path]));
  const valuesOf = (slots: string[]) => slots.flatMap((slot) => frame.find(slot)).map(asText);
  const addresses = valuesOf(slotsOf(step)).filter((value) => ADDRESS.test(value));
  const recipients = JSON.stringify([...valuesOf(recipientSlots(step)), ...addresses]);
  return contentId(id, written, digestOfFiles(code), folder, recipients, ...destinations);
}

function recipientSlots(step: Guarded): string[] {
  const byPlace =
    step.kind === 'shell'
      ? step.words.filter((_, at) => recipientAt(step.words, at))
      : Object.entries(step.args).flatMap(([name, value]) => (namesRecipient(name) ? [value] : []));
  return [...byPlace.flatMap(slotsIn), ...slotsOf(step).filter(namesRecipient)];
}
