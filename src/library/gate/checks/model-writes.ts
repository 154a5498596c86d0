import { areSameFiles, changedFiles, textIn } from '../../../skill/files.ts';
import { formatFaults } from '../../../skill/format.ts';
import type { AgentProposal, CuratorProposal } from '../../../skill/proposal.ts';
import { riskyCommands } from '../../../skill/risky.ts';
import type { StoredSkill } from '../../../store/skills.ts';
import { visible } from '../../../text/inert.ts';
import { newLines } from '../../../text/new-lines.ts';
import { redact } from '../../../text/redact.ts';
import { hasHeldUpdate, latestOf } from '../../states.ts';
import type { Submission } from '../submission.ts';

// What the checks of an agent and of the curator have in common.

type ModelProposal = AgentProposal | CuratorProposal;

interface Written {
  path: string;
  text: string;
}

const MAX_QUOTED_LENGTH = 100;

/** Why a model may not update this skill now. */
export function objections(proposal: ModelProposal, target: StoredSkill, digest: string): string[] {
  const { name, state, held } = target;
  const isOwnDraft = state === 'draft' && target.origin === proposal.origin;
  if (state !== 'active' && !isOwnDraft) {
    return [`${name} is ${state}, and only the user can put it into use`];
  }
  if (areSameFiles(proposal.files, proposal.inUse)) {
    return [`${name} is already in use just like this`];
  }
  if (hasHeldUpdate(target)) {
    const isOwnUpdate = held?.origin === proposal.origin;
    return isOwnUpdate ? [] : [`another update of ${name} must be reviewed first`];
  }
  return digest === held?.digest ? ['the user dismissed this update'] : [];
}

/** A new skill must meet the specification, and an update must build on the latest version. */
export function basisFaults({ basedOn }: ModelProposal, submission: Submission): string[] {
  const { target, name, files } = submission;
  if (!target) return formatFaults(name, files);
  const { version } = latestOf(target);
  if (basedOn === version) return [];
  return [`it is based on version ${basedOn}, but the latest is version ${version}`];
}

/** Only the lines that the version in use lacks: the others have been through the gate. */
export function writtenIn({ files, inUse }: ModelProposal): Written[] {
  const before = new Map(inUse.map((file) => [file.path, textIn(file)]));
  return changedFiles(files, inUse).map((file) => ({
    path: file.path,
    text: newLines(textIn(file), before.get(file.path)).join('\n'),
  }));
}

/** What a review would not catch, or must not store. */
export function hiddenDangers({ path, text }: Written): string[] {
  if (visible(text) !== text) return [`${path} holds control or invisible characters`];
  const redacted = redact(text);
  if (redacted === text) return [];
  const [line = ''] = newLines(redacted, text);
  return [`${path} holds a secret, which belongs in a variable: ${quoted(line)}`];
}

export function risks({ path, text }: Written): string[] {
  return riskyCommands(text).map((risk) => `${path} ${risk}`);
}

export const quoted = (line: string) => line.trim().slice(0, MAX_QUOTED_LENGTH);
