import { type Document, isCollection, isMap, parseDocument, visit } from 'yaml';
import { LIMITS } from '../text/limits.ts';
import { skillText } from './files.ts';
import { isSkillName, MAX_NAME_LENGTH } from './name.ts';
import { MAX_DESCRIPTION_LENGTH } from './parse.ts';
import type { SkillFile } from './skill.ts';

const KEYS = ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools'];
const MAX_COMPATIBILITY_LENGTH = 500;

/**
 * Why the specification's reference validator would reject these files in a folder called `name`.
 * One rule is stricter: a name must be ASCII, as some hosts require.
 */
export function formatFaults(name: string, files: SkillFile[]): string[] {
  const text = skillText(files);
  if (text === undefined) return ['there is no SKILL.md'];
  if (!text.startsWith('---')) return ['SKILL.md does not start with front matter'];
  const end = text.indexOf('---', 3);
  if (end < 0) return ['the front matter is not closed with ---'];
  if (end > LIMITS.frontMatterCharacters) {
    return [`the front matter has more than ${LIMITS.frontMatterCharacters} characters`];
  }

  const document = parseDocument(text.slice(3, end), { schema: 'failsafe', prettyErrors: false });
  const [error] = document.errors;
  if (error) return [`the front matter is not valid YAML: ${error.message}`];
  if (!isMap(document.contents)) return ['the front matter is not a mapping'];
  if (!isStrict(document)) return ['the front matter uses flow style, anchors or tags'];
  return fieldFaults(name, document.toJS());
}

function isStrict(document: Document): boolean {
  let strict = true;
  visit(document, {
    Node(_, node) {
      if (node.anchor || node.tag || (isCollection(node) && node.flow)) strict = false;
    },
    Alias() {
      strict = false;
    },
  });
  return strict;
}

function fieldFaults(name: string, fields: Record<string, unknown>): string[] {
  const unknownKeys = Object.keys(fields).filter((key) => !KEYS.includes(key));
  const faults = [
    ...unknownKeys.map((key) => `the specification has no key "${key}"`),
    ...textFaults('description', fields.description, MAX_DESCRIPTION_LENGTH),
  ];
  if (fields.compatibility) {
    faults.push(...textFaults('compatibility', fields.compatibility, MAX_COMPATIBILITY_LENGTH));
  }
  if (fields.name !== name) faults.push(`the name in the front matter is not "${name}"`);
  if (!isSkillName(name)) {
    faults.push(
      `the name is not lower-case words with hyphens, within ${MAX_NAME_LENGTH} characters`,
    );
  }
  return faults;
}

function textFaults(key: string, value: unknown, maxLength: number): string[] {
  if (typeof value !== 'string' || value.trim() === '') return [`the ${key} has no text`];
  if ([...value].length > maxLength) return [`the ${key} is longer than ${maxLength} characters`];
  return [];
}
