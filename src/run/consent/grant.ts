import type { Target } from '../../library/api/run.ts';
import { digestOfFiles } from '../../library/gate/submission.ts';
import { PROCEDURE_FILE, skillFileName } from '../../skill/files.ts';
import { namesRecipient } from '../../skill/procedure/recipients.ts';
import { slotsOf } from '../../skill/procedure/steps.ts';
import { asText, rootOf, slotsIn } from '../../skill/procedure/values.ts';
import { procedureYaml } from '../../skill/procedure/write.ts';
import type { ShellStep, ToolStep, Value } from '../../skill/procedure.ts';
import { contentId } from '../../text/hash.ts';
import { programAt } from '../command.ts';
import { type Frame, UNKNOWN_VALUE } from '../frame.ts';
import { hasKnownRecipients, recipientAt } from './recipients.ts';

type Guarded = ShellStep | ToolStep;

/** A word that is a mail address, a handle, a URL, a channel or a phone number. */
const ADDRESS = /@|:\/\/|^#\D|^\+\d/;

/** A word that could be a user's name or a chat's id. */
const PLAIN_NAME = /^[\p{L}\p{N}_.-]{1,40}$/u;

/** A grant is for a step as it is written, with its code, in one folder, to the same recipients. */
export function grantId(step: Guarded, frame: Frame, { folder, destinations }: Target): string {
  const { id, procedure, files } = frame.skill;
  const names = slotsOf(step).map(rootOf);
  const parameters = procedure.parameters
    .filter(({ name }) => names.includes(name))
    .map(({ name, type, default: usual }) => ({ name, type, default: usual }));
  const steps = [{ ...step, id: '' }];
  const written = procedureYaml({ format: 1, scope: 'global', triggers: {}, parameters, steps });
  const code = files.filter(({ path }) => path !== PROCEDURE_FILE && !skillFileName([path]));

  const fixed = textsIn(fixedSlots(step), frame);
  const possible = [...addressesIn(step, frame), ...plainNamesIn(step, frame)];
  const reached = JSON.stringify([fixed, possible, destinations]);
  return contentId(id, written, digestOfFiles(code), folder, reached);
}

/** A value that a grant would be tied to, but that is not known yet. */
export function openSlotOf(step: Guarded, frame: Frame): string | undefined {
  return fixedSlots(step).find((slot) => UNKNOWN_VALUE.test(frame.text({ slot })));
}

/** The values that choose the program or a recipient. Under a grant, all others may vary. */
function fixedSlots(step: Guarded): string[] {
  const byPlace = fixedPlaces(step).flatMap(slotsIn);
  return [...byPlace, ...slotsOf(step).filter(namesRecipient)].filter((slot) => slot !== 'skill');
}

function fixedPlaces(step: Guarded): Value[] {
  if (step.kind === 'tool') {
    return Object.entries(step.args).flatMap(([name, it]) => (namesRecipient(name) ? [it] : []));
  }
  const program = programAt(step.words);
  return step.words.filter((_, at) => at === program || recipientAt(step.words, at));
}

/** A text of several lines is the body of a message, which may mention anybody. */
function addressesIn(step: Guarded, frame: Frame): string[] {
  const slots = slotsOf(step).filter((slot) => slot !== 'skill');
  return textsIn(slots, frame)
    .filter((text) => !text.trim().includes('\n'))
    .flatMap((line) => line.split(/\s/))
    .filter((word) => ADDRESS.test(word));
}

/** Of an unknown program's arguments, any plain name may be its recipient. */
function plainNamesIn(step: Guarded, frame: Frame): string[] {
  if (step.kind === 'tool' || hasKnownRecipients(step.words)) return [];
  const slots = step.words.flatMap(slotsIn).filter((slot) => slot !== 'today');
  return textsIn(slots, frame).filter((text) => PLAIN_NAME.test(text));
}

const textsIn = (slots: string[], frame: Frame) =>
  slots.flatMap((slot) => frame.find(slot)).map(asText);
