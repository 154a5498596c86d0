import { withLineEndsOf } from '../text/file.ts';
import { findField, splitFrontMatter } from './front-matter.ts';
import { quote } from './render.ts';

/** The `SKILL.md` with this field in its front matter. Every other line stays as it is. */
export function withField(text: string, key: 'name' | 'description', value: string): string {
  const { frontMatter = '', rest } = splitFrontMatter(text);
  const { before, after } = findField(frontMatter, key) ?? { before: frontMatter, after: '' };
  return withLineEndsOf(text, `---\n${before}${key}: ${quote(value)}\n${after}---\n${rest}`);
}

/** The `SKILL.md` with another text under its front matter. */
export function withBody(text: string, body: string): string {
  const { frontMatter } = splitFrontMatter(text);
  const head = frontMatter === undefined ? '' : `---\n${frontMatter}---\n\n`;
  return withLineEndsOf(text, `${head}${body.trim()}\n`);
}
