import { isScalar, isSeq, parseDocument } from 'yaml';
import { POLICY_FILE, skillText, textIn } from './files.ts';
import type { SkillFile } from './skill.ts';

export interface SkillText {
  name: string;
  description: string;
  body: string;
}

export const MAX_DESCRIPTION_LENGTH = 1024;

/**
 * Reads a `SKILL.md` as people really write it, and never throws. Without a name it takes the
 * folder's, then the first heading. Without a description it takes the first paragraph.
 */
export function parseSkillText(text: string, folderName?: string): SkillText {
  const { frontMatter, body } = split(text);
  const name = field(frontMatter, 'name') || folderName || firstHeading(body) || 'skill';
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
  const document = parseDocument(textIn(policy), { prettyErrors: false });
  return document.getIn(['policy', 'allow_implicit_invocation']) === false;
}

function split(saved: string): { frontMatter: string; body: string } {
  const text = saved.replace(/\r\n?/g, '\n').trim();
  const match = /^---+[ \t]*\n(|.*?\n)---+[ \t]*(?:\n|$)/s.exec(text);
  if (!match) return { frontMatter: '', body: text };
  return { frontMatter: match[1] ?? '', body: text.slice(match[0].length).trim() };
}

function field(frontMatter: string, key: string): string {
  const source = sourceOf(frontMatter, key);
  return oneLine(/^\s*["'|>]/.test(source) ? decode(source) : source);
}

/** A YAML list, or one line with commas. */
function listField(frontMatter: string, key: string): string[] {
  const source = sourceOf(frontMatter, key);
  if (!source.trim()) return [];
  const list = parseDocument(`value: ${source}`, { prettyErrors: false }).get('value');
  if (typeof list === 'string') return list.split(/[,，、]/).map(oneLine);
  const items = isSeq(list) ? list.items.filter((item) => isScalar(item)) : [];
  return items.map(({ value }) => oneLine(String(value ?? '')));
}

/** Each field is read by itself, so broken YAML elsewhere does not spoil it. */
function sourceOf(frontMatter: string, key: string): string {
  const opening = new RegExp(`^["']?${key}["']?[ \\t]*[:：]`, 'im').exec(frontMatter);
  if (!opening) return '';
  const rest = frontMatter.slice(opening.index + opening[0].length);
  const nextKey = rest.search(/\n(#|["']?[\w-]+["']?:(\s|$))/);
  return nextKey < 0 ? rest : rest.slice(0, nextKey);
}

/** A quoted or block value. Where YAML rejects it, the words are still there. */
function decode(source: string): string {
  const document = parseDocument(`value: ${source}`, { prettyErrors: false });
  const value = document.errors.length === 0 ? document.get('value') : undefined;
  if (typeof value === 'string') return value;
  return source.trim().replace(/^[|>][+-]?|^(["'])(.*)\1$/s, '$2');
}

function firstHeading(body: string): string {
  return oneLine(/^#{1,6} (.+)/m.exec(body)?.[1] ?? '');
}

function firstParagraph(body: string): string {
  const paragraphs = body.replace(/^#.*/gm, '').split(/\n[ \t]*\n/);
  const prose = paragraphs.find((text) => /^\s*[*_>]*\s?\p{L}/u.test(text)) ?? '';
  return [...oneLine(prose)].slice(0, MAX_DESCRIPTION_LENGTH).join('');
}

const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();
