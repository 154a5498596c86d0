import type { ModelMessage, ToolResultPart } from 'ai';
import { assemble } from '../episode/assembler.ts';
import type { Entry } from '../episode/entry.ts';
import { AGENT, type Status } from '../episode/episode.ts';
import { objectOf, stringOf } from '../hosts/json.ts';
import { readerOf } from '../hosts/tool-table.ts';
import { settle } from '../library/loop/settle.ts';
import { timestamp, transact, type Workspace } from '../library/workspace.ts';
import { saveEpisodes } from '../store/episodes.ts';
import { CUT_SHORT, NOT_DONE } from './calls.ts';
import { callsOf, resultsOf, textOf } from './conversation/message.ts';
import type { Node } from './conversation/node.ts';
import { answerIn } from './loop.ts';
import type { HeldSession } from './session.ts';
import { lastingFailures } from './skills/failures.ts';
import { NOT_APPROVED } from './tools/approval.ts';

const USES_SKILL = /read_skill|run_skill/;

export const usesOf = readerOf({
  shell: /shell/,
  read: /read_file/,
  edit: /edit_file/,
  create: /write_file/,
  skill: USES_SKILL,
  mechanics: /read_history|remember|search_skills|skill_create|update_skill/,
});

/** After one of these, the model knows the skill's text for the rest of the session. */
const SHOWS_SKILL = /^(?:read_skill|run_skill|skill_create|update_skill)$/;

/** Stores each task of the session as an episode. The next task is the verdict on the last. */
export async function saveAsEpisodes(
  workspace: Workspace,
  session: HeldSession,
  nodes: readonly Node[],
): Promise<void> {
  const { project } = session.scope;
  if (project.excluded) return;
  const episodes = assemble(AGENT, entriesOf(session, nodes));
  const placed = episodes.map((episode) => ({ episode, project: project.id }));

  await transact(workspace, async (inside) => {
    await session.scope.settle(inside);
    await saveEpisodes(inside.store, placed, timestamp(inside));
    const isGuided = episodes.some(({ guidedBy }) => guidedBy.length > 0);
    if (isGuided) await settle(inside, session.id);
  });
}

function* entriesOf({ id, cwd, turns }: HeldSession, nodes: readonly Node[]): Generator<Entry> {
  const known = new Set<string>();
  for (const [index, { after, at, tokens, hasTask, status }] of turns.entries()) {
    const own = nodes.slice(after, turns[index + 1]?.after);
    const messages = own.filter(({ kind }) => kind === 'message').map(({ message }) => message);
    const request = hasTask && messages.find(({ role }) => role === 'user');
    const failures = lastingFailures(messages);
    for (const message of messages) {
      if (message === request) {
        const key = `${id} ${index}`;
        const text = textOf(message);
        const workplace = { folder: cwd };
        yield { kind: 'request', key, session: id, start: 'typed', text, at, workplace };
        for (const skill of known) yield { kind: 'offer', skill };
      }
      yield* workIn(message, failures.has(message));
      for (const skill of skillsShownBy(message)) known.add(skill);
    }
    yield { kind: 'usage', id: String(index), tokens };
    if (status === 'interrupted' && turns[index + 1]?.hasTask) yield { kind: 'interrupt' };
  }
}

function workIn(message: ModelMessage, isSkillsFault: boolean): Entry[] {
  if (message.role === 'user') return [];
  if (message.role === 'tool') {
    const output = textOf(message);
    return resultsOf(message).map((result) => {
      const status = isSkillsFault ? 'failed' : statusOf(result, output);
      return { kind: 'result', id: result.toolCallId, status, output };
    });
  }
  const calls = callsOf(message).map(
    ({ toolCallId: id, toolName, input }): Entry => ({
      kind: 'call',
      id,
      uses: usesOf(toolName, objectOf(input)),
    }),
  );
  return calls.length > 0 ? calls : [{ kind: 'reply', text: answerIn(message) }];
}

function statusOf({ toolName, output: { type } }: ToolResultPart, output: string): Status {
  if (type === 'text') return 'ok';
  if (output === CUT_SHORT.output) return 'unknown';
  const wasStopped = output.startsWith(NOT_DONE) || output.startsWith(NOT_APPROVED);
  return wasStopped || USES_SKILL.test(toolName) ? 'blocked' : 'failed';
}

function skillsShownBy(message: ModelMessage): string[] {
  return callsOf(message)
    .filter(({ toolName }) => SHOWS_SKILL.test(toolName))
    .map(({ input }) => stringOf(objectOf(input).name));
}
