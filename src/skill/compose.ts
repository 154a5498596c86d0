import { quote } from './render.ts';

const FRONT_MATTER = /^\ufeff?---+[ \t]*\r?\n(.*?\n)?---+[ \t]*(?:\r?\n|$)/s;

export const hasFrontMatter = (text: string) => FRONT_MATTER.test(text.trimStart());

/** The `SKILL.md` with this field in its front matter. Every other line stays as it is. */
export function withField(text: string, key: 'name' | 'description', value: string): string {
  const [head, fields = ''] = FRONT_MATTER.exec(text) ?? [''];
  const line = `${key}: ${quote(value)}\n`;
  const old = new RegExp(`^${key}:.*\\r?\\n(?:[ \\t].*\\r?\\n|\\r?\\n)*`, 'm');
  const updated = old.test(fields) ? fields.replace(old, () => line) : fields + line;
  return `---\n${updated}---\n${text.slice(head.length)}`;
}

/** The `SKILL.md` with another text under its front matter. */
export function withBody(text: string, body: string): string {
  const [head] = FRONT_MATTER.exec(text) ?? [''];
  return `${head.trimEnd()}\n\n${body.trim()}\n`.trimStart();
}
