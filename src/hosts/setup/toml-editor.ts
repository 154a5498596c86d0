import { isDeepStrictEqual } from 'node:util';
import { parse, stringify } from 'smol-toml';
import { isListOrMap, valueAt } from './data.ts';
import type { Place } from './declaration.ts';
import type { Editor } from './editor.ts';
import { appendLines } from './splice.ts';

// It adds and removes whole tables. A table ends at the next header and not at a closing
// comment, because a host that appends a table may put it in front of that comment.

export const toml: Editor = {
  parse: dataOf,

  set(text, place, value) {
    const rest = toml.remove(text, place);
    const nested = place.reduceRight((inner, key) => ({ [key]: inner }), value);
    // A section's own header may be there already, and its tables imply it.
    const table = `${stringify(nested)
      .replace(/^\[.*\]\n+(?=\[)/, '')
      .trim()}\n`;
    return appendLines(rest, rest === '' ? table : `\n${table}`);
  },

  remove(text, place) {
    const expected = dataOf(text);
    const parent = valueAt(expected, place.slice(0, -1));
    const [key = ''] = place.slice(-1);
    if (!isListOrMap(parent) || !(key in parent)) return text;
    delete parent[key];

    const rest = withoutTable(text, place);
    if (isDeepStrictEqual(withoutEmptySections(dataOf(rest)), withoutEmptySections(expected)))
      return rest;
    throw new Error(`its ${place.join('.')} is not a table of its own`);
  },
};

function dataOf(text: string): Record<string, unknown> {
  try {
    return parse(text);
  } catch (error) {
    const { message, line } = error as Error & { line: number };
    throw new Error(`${message.replace(/\n.*/s, '')} on line ${line}`, { cause: error });
  }
}

/** Takes out a table, its subtables and the blank line before each. Comments stay. */
function withoutTable(text: string, place: Place): string {
  const kept: string[] = [];
  let isInside = false;
  for (const line of text.split(/(?<=\n)/)) {
    const header = /^\s*\[+([^\]]+)\]/.exec(line)?.[1]?.replace(/["'\s]/g, '');
    if (header) isInside = `${header}.`.startsWith(`${place.join('.')}.`);
    if (header && isInside && kept.at(-1)?.trim() === '') kept.pop();
    if (!isInside || /^\s*(#|$)/.test(line)) kept.push(line);
  }
  return kept.join('');
}

/** A section that only its tables implied goes with the last of them. */
function withoutEmptySections(data: Record<string, unknown>) {
  return Object.entries(data).filter(([, value]) => JSON.stringify(value) !== '{}');
}
