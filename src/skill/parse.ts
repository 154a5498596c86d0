import { isScalar, isSeq, parseDocument } from 'yaml';
import { LIMITS } from '../text/limits.ts';
import { oneLine } from '../text/one-line.ts';
import { POLICY_FILE, skillText, textIn } from './files.ts';
import { findField, splitFrontMatter } from './front-matter.ts';
import type { SkillFile } from './skill.ts';

export interface SkillText {
  name: string;
  description: string;
  body: string;
}

export const MAX_DESCRIPTION_LENGTH = 1024;

/** `parseSkillText` of the `SKILL.md` among these files. */
export function parseSkill(files: SkillFile[], folderName?: string): SkillText {
  return parseSkillText(skillText(files) ?? '', folderName);
}

/**
 * Reads a `SKILL.md` as people really write it, and never throws. Without a name it takes the
 * folder's, then the first heading. Without a description it takes the first paragraph.
 */
export function parseSkillText(text: string, folderName?: string): SkillText {
  const { frontMatter, body } = split(text);
  // A description may speak of `#4`, but after a name that is a comment.
  const ownName = field(frontMatter, 'name').replace(/(?:^| )# .*/, '');
  const name = ownName || folderName || firstHeading(body) || 'skill';
  const description =
    field(frontMatter, 'description') || firstParagraph(body) || firstHeading(body) || name;
  return { name, description, body };
}

/** The phrases under a top-level `triggers`, which some Hermes skills have. */
export function declaredKeywords(text: string): string[] {
  return listField(split(text).frontMatter, 'triggers');
}

/** Whether a skill's author has said, in the way of any host, that only the user may start it. */
export function forbidsModelUse(files: SkillFile[]): boolean {
  const { frontMatter } = split(skillText(files) ?? '');
  if (/^["']?true\b/i.test(field(frontMatter, 'disable-model-invocation'))) return true;
  const policy = files.find(({ path }) => path === POLICY_FILE);
  if (!policy) return false;
  return parseYaml(textIn(policy)).getIn(['policy', 'allow_implicit_invocation']) === false;
}

function split(text: string): { frontMatter: string; body: string } {
  const { frontMatter = '', rest } = splitFrontMatter(text);
  return { frontMatter, body: rest.trim() };
}

function field(frontMatter: string, key: string): string {
  const source = sourceOf(frontMatter, key);
  return oneLine(/^\s*["'|>]/.test(source) ? unquoted(source) : source);
}

/** A YAML list, or one line with commas. */
function listField(frontMatter: string, key: string): string[] {
  const source = sourceOf(frontMatter, key);
  if (!source.trim()) return [];
  const list = parseYaml(`value: ${source}`).get('value');
  if (typeof list === 'string') return list.split(/[,，、]/).map(oneLine);
  const items = isSeq(list) ? list.items.filter((item) => isScalar(item)) : [];
  return items.map(({ value }) => oneLine(String(value ?? '')));
}

/** Each field is read by itself, so broken YAML elsewhere does not spoil it. */
const sourceOf = (frontMatter: string, key: string) => findField(frontMatter, key)?.source ?? '';

/** A quoted or block value. Where YAML rejects it, the words are still there. */
function unquoted(source: string): string {
  const document = parseYaml(`value: ${source}`);
  const value = document.errors.length === 0 ? document.get('value') : undefined;
  if (typeof value === 'string') return value;
  return source.trim().replace(/^[|>][+-]?|^(["'])(.*)\1$/s, '$2');
}

function parseYaml(source: string) {
  // Nesting takes hundreds of bytes a character, and the search for repeated keys quadratic time.
  const start = source.slice(0, LIMITS.frontMatterCharacters);
  return parseDocument(start, { prettyErrors: false, uniqueKeys: false });
}

function firstHeading(body: string): string {
  return oneLine(/^#{1,6} (.+)/m.exec(body)?.[1] ?? '');
}

function firstParagraph(body: string): string {
  const paragraphs = body.replace(/^#.*/gm, '').split(/\n[ \t]*\n/);
  const prose = paragraphs.find((text) => /^\s*[*_>]*\s?\p{L}/u.test(text)) ?? '';
  return [...oneLine(prose)].slice(0, MAX_DESCRIPTION_LENGTH).join('');
}
