import type { Entry } from '../../episode/entry.ts';
import { type JsonObject, objectOf, stringOf } from '../json.ts';
import { callEntries, type Result } from '../session.ts';
import { readerOf } from '../tool-table.ts';

export const usesOf = readerOf({
  mechanics: /todo(?:write|read)|plan_(?:enter|exit)|invalid|batch/,
  shell: /bash/,
  read: /read/,
  search: /glob|grep|list|lsp/,
  edit: /edit|multiedit|patch|apply_patch/,
  create: /write/,
  skill: /skill/,
  general: /task|webfetch|websearch|codesearch|question/,
});

const REFUSED = /^(?:Error: )?The user (?:rejected permission|dismissed this question)/;
const BLOCKED =
  /was called with invalid arguments|You must read (?:the )?file|specified a rule which/;

export function entriesOfCall({ tool, callID, state }: JsonObject): Entry[] {
  const uses = usesOf(stringOf(tool), objectOf(objectOf(state).input));
  return callEntries(stringOf(callID), uses, resultOf(objectOf(state)));
}

function resultOf(state: JsonObject): Result {
  if (state.status === 'error') return errorResult(stringOf(state.error));
  const output = stringOf(state.output);
  // A command that fails is still `completed`, and one that was killed has a null for its code.
  const { exit } = objectOf(state.metadata);
  if (state.status !== 'completed' || exit === null) return { status: 'unknown', output };
  return { status: exit ? 'failed' : 'ok', output };
}

function errorResult(output: string): Result {
  if (REFUSED.test(output)) {
    return { status: 'refused', output, said: output.split('following feedback: ')[1] };
  }
  if (output === 'Tool execution aborted') return { status: 'unknown', output: '' };
  return { status: BLOCKED.test(output) ? 'blocked' : 'failed', output };
}
