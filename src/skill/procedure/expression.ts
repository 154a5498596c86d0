import { type ASTNode, Environment } from '@marcbachmann/cel-js';
import { datesAre } from '../../text/date-forms.ts';
import { messageOf } from '../../text/error.ts';

const MACROS = new Set(['all', 'exists', 'exists_one', 'filter', 'map', 'bind']);
const TYPE_NAMES = /^(bool|bytes|cel|double|int|list|map|null_type|string|type|uint)$/;

const cel = new Environment({
  unlistedVariablesAreDyn: true,
  homogeneousAggregateLiterals: false,
  limits: { maxAstNodes: 1000 },
})
  .registerFunction('isDate(string): bool', isDate)
  .registerFunction('datesAre(string, string): bool', datesAre);

/** A real day, as `YYYY-MM-DD`. */
function isDate(text: string): boolean {
  return text.length === 10 && new Date(text).toJSON()?.startsWith(`${text}T`) === true;
}

/** The names that an expression reads. Throws if it is not valid. */
export function namesIn(expression: string): string[] {
  return withShortError(() => {
    const parsed = cel.parse(expression);
    const names = freeNames(parsed.ast);
    const { error } = parsed.check();
    if (error) throw error;
    return names.filter((name) => !TYPE_NAMES.test(name));
  });
}

/** The expression must have passed `namesIn`. The result is plain JSON data. */
export function evaluate(expression: string, values: Record<string, unknown>): unknown {
  const result = withShortError(() => cel.evaluate(expression, values));
  return JSON.parse(JSON.stringify(result, (_, it) => (typeof it === 'bigint' ? Number(it) : it)));
}

export function holds(condition: string, values: Record<string, unknown>): boolean {
  const value = evaluate(condition, values);
  if (typeof value !== 'boolean') throw new Error(`${condition} is neither true nor false`);
  return value;
}

function freeNames(part: unknown): string[] {
  if (Array.isArray(part)) return part.flatMap(freeNames);
  if (typeof part !== 'object' || part === null || !('op' in part)) return [];
  const node = part as ASTNode;
  if (node.op === 'id') return [node.args];
  if (node.op !== 'call' && node.op !== 'rcall') return freeNames(node.args);
  if (node.args[0] === 'matches') {
    throw new Error('matches() can run for ever: use contains, startsWith, endsWith or isDate');
  }
  if (node.op === 'call' || !MACROS.has(node.args[0])) return freeNames(node.args);
  const [, receiver, [bound, ...body]] = node.args;
  return [...freeNames(receiver), ...freeNames(body).filter((name) => name !== bound?.args)];
}

/** The library's messages draw the expression on further lines, which are dropped. */
function withShortError<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    const [message = ''] = messageOf(cause).split('\n');
    const mixesNumbers = message.includes('double') && /\bint\b/.test(message);
    throw new Error(mixesNumbers ? `${message}. Write 1.0 for 1` : message, { cause });
  }
}
