import type { Entry } from '../../episode/entry.ts';
import { contentId } from '../../text/hash.ts';
import { usesOf as claudeCode } from '../claude-code/tools.ts';
import { usesOf as codex } from '../codex/tools.ts';
import { usesOf as cursor } from '../cursor/history.ts';
import type { HistoryFormat } from '../format.ts';
import { usesOf as geminiCli } from '../gemini-cli/tools.ts';
import { usesOf as hermes } from '../hermes/tools.ts';
import { argumentsOf, type JsonObject, objectOf, objectsOf, stringOf, textOf } from '../json.ts';
import { resultOf } from '../messages/message.ts';
import { usesOf as opencode } from '../opencode/tools.ts';
import { usesOf as pi } from '../pi/history.ts';
import { requestEntries, type Session, sessionEntries } from '../session.ts';
import { withoutLeadingBlocks } from '../tags.ts';
import { readerOf, type UsesOf } from '../tool-table.ts';

/** A trajectory keeps the tools of the agent that made it. */
const TOOLS_OF_AGENT = new Map<unknown, UsesOf>([
  ['claude-code', claudeCode],
  ['codex', codex],
  ['cursor-cli', cursor],
  ['gemini-cli', geminiCli],
  ['hermes', hermes],
  ['opencode', opencode],
  ['pi', pi],
]);
const COMMON_TOOLS = readerOf({
  mechanics: /finish|think|task_tracker|mark_task_complete/,
  shell: /(?:execute_|run_)?(?:bash|shell|terminal)(?:_command)?/,
  read: /read_file/,
  edit: /edit_file|apply_patch/,
  create: /write_file/,
});

export const format: HistoryFormat = {
  recognizes: (record) => stringOf(objectOf(record).schema_version).startsWith('ATIF-'),
  translator: (_, path) => ({
    translate: (record, line) => entriesOf(objectOf(record), `${path} ${line}`),
  }),
};

/** Its ids need not be unique, so its first time, or else its `place`, helps to tell it apart. */
function entriesOf(trajectory: JsonObject, place: string, parent?: Session): Entry[] {
  const agent = objectOf(trajectory.agent);
  const usesOf = TOOLS_OF_AGENT.get(agent.name) ?? COMMON_TOOLS;
  const steps = objectsOf(trajectory.steps).filter((step) => !step.is_copied_context);
  const startedAt = steps[0]?.timestamp;
  const id = contentId(
    `${trajectory.trajectory_id} ${trajectory.session_id} ${startedAt ?? place}`,
  );
  const folder = stringOf(objectOf(agent.extra).cwd);
  const session = parent ? { ...parent, isDelegated: true } : { id, folder };

  const entries = steps.flatMap((step) => {
    if (step.source !== 'user') return step.source === 'agent' ? agentEntries(step, usesOf) : [];
    const text = withoutLeadingBlocks(textOf(step.message));
    return requestEntries(session, { key: `${id} ${step.step_id}`, text, time: step.timestamp });
  });
  const delegated = objectsOf(trajectory.subagent_trajectories).flatMap((subagent, index) =>
    entriesOf(subagent, `${id} ${index}`, session),
  );
  return [...sessionEntries(session, entries, startedAt), ...delegated];
}

/** A result that names no call belongs to the call in the same place, unless that has its own. */
function agentEntries(step: JsonObject, usesOf: UsesOf): Entry[] {
  const results = objectsOf(objectOf(step.observation).results);
  const named = new Map(results.map((result) => [result.source_call_id, result]));
  const calls = objectsOf(step.tool_calls).flatMap((call, index): Entry[] => {
    const id = `${step.step_id} ${index}`;
    const uses = usesOf(stringOf(call.function_name), argumentsOf(call.arguments));
    const unnamed = results[index]?.source_call_id ? undefined : results[index];
    const result = named.get(call.tool_call_id) ?? unnamed;
    return [{ kind: 'call', id, uses }, ...(result ? [resultOf(id, result.content)] : [])];
  });
  return [{ kind: 'reply', text: textOf(step.message) }, ...calls];
}
