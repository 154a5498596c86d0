import { asTyped } from '../text/file.ts';

// Front matter is often not valid YAML, so its fields are found by their lines.

const FRONT_MATTER = /^---+[ \t]*\n(|.*?\n)---+[ \t]*(?:\n|$)/s;
const NEXT_FIELD = /\n(?:#|["']?[\p{L}\p{N}_.-]+["']?[ \t]?:(?:\s|$)|[\w-]+：)/u;

/** With plain line ends. A byte order mark or blank lines may come before the front matter. */
export function splitFrontMatter(saved: string): { frontMatter?: string; rest: string } {
  const text = asTyped(saved);
  const trimmed = text.trimStart();
  const [whole, fields = ''] = FRONT_MATTER.exec(trimmed) ?? [];
  if (!whole) return { rest: text };
  return { frontMatter: unindented(fields), rest: trimmed.slice(whole.length) };
}

/** YAML lets all the fields be indented alike. */
function unindented(fields: string): string {
  const [, indent] = /^\n*([ \t]+)["'\w]/.exec(fields) ?? [];
  return indent ? `\n${fields}`.replaceAll(`\n${indent}`, '\n').slice(1) : fields;
}

export const hasFrontMatter = (text: string) => splitFrontMatter(text).frontMatter !== undefined;

/** The source of a field's value, and the lines before and after that field. */
export function findField(frontMatter: string, key: string) {
  const opening = new RegExp(`(?<=^|\\n)["']?${key}["']?[ \\t]*[:：]`, 'i').exec(frontMatter);
  if (!opening) return undefined;
  const rest = frontMatter.slice(opening.index + opening[0].length);
  const next = rest.search(NEXT_FIELD);
  const end = next < 0 ? rest.length : next + 1;
  return {
    before: frontMatter.slice(0, opening.index),
    source: rest.slice(0, end),
    after: rest.slice(end),
  };
}
