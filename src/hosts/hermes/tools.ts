import { isObject, parseOrUndefined, stringOf } from '../json.ts';
import type { Result } from '../session.ts';
import { readerOf } from '../tool-table.ts';

export const usesOf = readerOf({
  mechanics: /todo|process|memory|session_search|skills_list|skill_manage|tool_search/,
  shell: /terminal|shell/,
  read: /read_file/,
  search: /search_files/,
  edit: /patch/,
  create: /write_file/,
  skill: /skill_view/,
  general: /web_\w+|browser_\w+|vision_analyze|execute_code|delegate_task|clarify/,
});

const REFUSED = /^BLOCKED: (?:User denied|\w+ denied by user)/;
const INTERRUPTED = 130;

/** Tools answer with a JSON object, which a hint for the model may follow. */
export function resultOf(content: string): Result {
  const answer = parseOrUndefined(content.split('\n\n[')[0] ?? '');
  if (!isObject(answer)) {
    return { status: /^Error\b/.test(content) ? 'failed' : 'ok', output: content };
  }

  const { exit_code: code, success } = answer;
  const error = stringOf(answer.error);
  const output =
    'output' in answer ? `${stringOf(answer.output)}\n${error}`.trim() : error || content;
  if (REFUSED.test(error)) return { status: 'refused', output };
  const isBlocked = answer.status === 'blocked' || error.startsWith('BLOCKED');
  if (isBlocked) return { status: 'blocked', output };
  if (code === INTERRUPTED || 'pid' in answer) return { status: 'unknown', output: '' };
  return { status: code || error || success === false ? 'failed' : 'ok', output };
}
