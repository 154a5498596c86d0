import type { Entry } from '../../episode/entry.ts';
import { anyOf } from '../../text/patterns.ts';
import { type JsonObject, objectOf, objectsOf, stringOf, textOf } from '../json.ts';
import { callEntries, type Result } from '../session.ts';
import { readerOf } from '../tool-table.ts';
import { partHookContext } from './hook-context.ts';

export const usesOf = readerOf({
  mechanics: anyOf(
    /write_todos|tracker_\w+|(?:enter|exit)_plan_mode/,
    /update_topic|complete_task|\w+_background_\w+/,
  ),
  shell: /run_shell_command/,
  read: /read_file/,
  search: /read_many_files|grep_search|search_file_content|glob|list_directory/,
  edit: /replace/,
  create: /write_file/,
  skill: /activate_skill/,
  general: anyOf(
    /google_web_search|web_fetch|save_memory|ask_user/,
    /get_internal_docs|\w+_agent|codebase_investigator/,
  ),
});

const EXIT_CODE = /^Exit Code: (-?\d+)$/gm;
/** The lines in which the shell tool reports on a command, around what that printed. */
const REPORT_LINE = /^(?:Command|Directory|Exit Code|Signal|\w+ PIDs|Process Group PGID): .*\n?/gm;
const EMPTY_FIELD = /^\w+: \((?:none|empty)\)$/gm;

export function entriesOfCall(call: JsonObject): Entry[] {
  const uses = usesOf(stringOf(call.name), objectOf(call.args));
  const { rest, offers } = partHookContext(outputIn(call.result));
  const result = resultOf(call.status, rest, uses[0]?.kind === 'shell');
  return [...callEntries(stringOf(call.id), uses, result), ...offers];
}

function outputIn(result: unknown): string {
  const response = objectOf(objectOf(objectsOf(result)[0]?.functionResponse).response);
  const output = stringOf(response.output ?? response.error) + textOf(result);
  return output.replace(/<\/?untrusted_context>/g, '');
}

function resultOf(status: unknown, output: string, isShell: boolean): Result {
  if (status === 'cancelled') {
    return {
      status: /User (?:denied|did not allow)/.test(output) ? 'refused' : 'unknown',
      output: '',
    };
  }
  if (status === 'error') {
    return { status: /denied by policy/.test(output) ? 'blocked' : 'failed', output };
  }
  if (status !== 'success') return { status: 'unknown', output };
  return isShell ? shellResult(output) : { status: 'ok', output };
}

/** A command that fails is still a `success` of the tool. */
function shellResult(report: string): Result {
  const code = [...report.matchAll(EXIT_CODE)].at(-1)?.[1] ?? '0';
  const output = report
    .replace(REPORT_LINE, '')
    .replace(EMPTY_FIELD, '')
    .replace(/^Output: /m, '');
  return { status: code === '0' ? 'ok' : 'failed', output: output.trim() };
}
