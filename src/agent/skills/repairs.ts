import type { AgentLibrary, WriteResult } from '../../library/for-agents/api.ts';
import { isFailure, list, reply, writeReply } from '../../library/for-agents/replies.ts';
import { twinOf } from '../../library/gate/twins.ts';
import { skillName } from '../../skill/name.ts';
import { sum } from '../../text/tally.ts';
import { readUnproven, saveUnproven, type Unproven } from './unproven.ts';

const MOST_REPAIRS = 3;
/** Over all skills, because another name and other words make one skill look like another. */
const MOST_FAILURES = 2 * (1 + MOST_REPAIRS);
const MOVE_ON = 'Finish the task without it, and tell the user that `wonted review` shows it.';

interface Writer {
  sessionFolder: string;
  library: Pick<AgentLibrary, 'note'>;
  onWrite(name: string): void;
}

interface Subject {
  name: string;
  description?: string;
}

const isGivenUp = ({ failures }: Unproven) => failures > MOST_REPAIRS;

/** Makes a write if the session still may, and words the verdict. A failed one is thrown. */
export async function writeIfTriesLeft(
  { sessionFolder, library, onWrite }: Writer,
  subject: Subject,
  write: () => Promise<WriteResult>,
): Promise<string> {
  requireTriesLeft(readUnproven(sessionFolder), subject);
  const result = await write();
  // What was refused was neither run nor stored, and is no try.
  const stored = result.decision === 'refuse' ? undefined : result.skill;
  if (stored) onWrite(stored.name);
  const unproven = stored && countTry(sessionFolder, stored, result.decision === 'hold');

  if (unproven && isGivenUp(unproven)) {
    const gaveUp = `Given up after ${MOST_REPAIRS} repairs`;
    const heading = `${gaveUp}. Version ${result.latestVersion} stays a draft`;
    await library.note(unproven.name, reply(list(heading, result.reasons)));
    throw new Error(writeReply(subject.name, result, `${gaveUp}. ${MOVE_ON}`));
  }
  const text = writeReply(subject.name, result);
  if (isFailure(result)) throw new Error(text);
  return text;
}

function requireTriesLeft(unproven: Unproven[], { name, description = '' }: Subject): void {
  const twin = twinOf({ name: skillName(name), description }, unproven.filter(isGivenUp));
  if (twin) throw new Error(`${twin.name} has had its ${MOST_REPAIRS} repairs. ${MOVE_ON}`);
  if (sum(unproven, ({ failures }) => failures) < MOST_FAILURES) return;
  throw new Error(`After ${MOST_FAILURES} failed writes, this session may write no more skills.`);
}

function countTry(
  sessionFolder: string,
  { name, description }: Required<Subject>,
  hasFailed: boolean,
): Unproven | undefined {
  const unproven = readUnproven(sessionFolder);
  const failures = 1 + (unproven.find((it) => it.name === name)?.failures ?? 0);
  const own = hasFailed ? [{ name, description, failures }] : [];
  saveUnproven(sessionFolder, [...unproven.filter((it) => it.name !== name), ...own]);
  return own[0];
}
