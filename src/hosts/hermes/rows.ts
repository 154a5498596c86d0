import { type JsonObject, objectsOf, parseOrUndefined, stringOf, textOf } from '../json.ts';

const ENCODED_PARTS = '\0json:';

/** The rows that tell what happened, each once. `inherited` are those of the parent session. */
export function realRows(rows: JsonObject[], inherited: JsonObject[]): JsonObject[] {
  // A compaction or a branch writes earlier rows again, under new ids and times.
  const earlier = new Set(inherited.filter(isShown).map(signatureOf));
  let isCopy = false;
  return inOrder(rows.filter(isShown)).filter((row, index, all) => {
    const signature = signatureOf(row, index, all);
    // A copied result may have been shortened, so it goes with its call.
    if (row.role !== 'tool') isCopy = earlier.has(signature);
    if (row.compacted) earlier.add(signature);
    return !isCopy;
  });
}

export function contentOf({ content }: JsonObject): string {
  const isEncoded = typeof content === 'string' && content.startsWith(ENCODED_PARTS);
  return textOf(isEncoded ? parseOrUndefined(content.slice(ENCODED_PARTS.length)) : content);
}

export function callsOf({ tool_calls: calls }: JsonObject): JsonObject[] {
  return objectsOf(typeof calls === 'string' ? parseOrUndefined(calls) : calls);
}

function isShown(row: JsonObject): boolean {
  const isRewound = (row.active === 0 || row.active === false) && !row.compacted;
  const isHosts = row._compressed_summary || row.display_kind === 'hidden';
  // An observed row is what somebody said in a group, and not to the agent.
  return !isRewound && !isHosts && !row.observed;
}

function inOrder(rows: JsonObject[]): JsonObject[] {
  const isNumbered = rows.every(({ id }) => typeof id === 'number');
  return isNumbered ? rows.sort((a, b) => Number(a.id) - Number(b.id)) : rows;
}

/** People repeat a request, so only the answer to it tells a copy. */
function signatureOf(row: JsonObject, index: number, rows: JsonObject[]): string {
  const told = row.role === 'user' ? rows.slice(index, index + 2) : [row];
  return JSON.stringify(told.map((each) => [stringOf(each.role), each.content, each.tool_calls]));
}
