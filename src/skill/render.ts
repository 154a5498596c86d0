import { PROCEDURE_FILE, SKILL_FILE } from './files.ts';
import { procedureYaml } from './procedure/write.ts';
import type { Content } from './proposal.ts';
import type { SkillFile } from './skill.ts';

export const BLOCK_START = '<!-- wonted:start -->';
export const BLOCK_END = '<!-- wonted:end -->';

/** A `SKILL.md` in three parts, which join to the whole. The markers are outside `inside`. */
export interface Block {
  before: string;
  inside: string;
  after: string;
}

/** The files of a learned skill. Its `SKILL.md` meets the Agent Skills specification. */
export function renderSkill(name: string, content: Content): SkillFile[] {
  const text = [
    '---',
    `name: ${quote(name)}`,
    `description: ${quote(content.description)}`,
    '---',
    '',
    BLOCK_START,
    ...content.lines.map((line) => line.text),
    '',
    content.evidenceLine,
    BLOCK_END,
    '',
  ].join('\n');
  return [
    { path: SKILL_FILE, content: Buffer.from(text) },
    { path: PROCEDURE_FILE, content: Buffer.from(procedureYaml(content.procedure)) },
  ];
}

/** The part of a `SKILL.md` that Wonted wrote, if its markers are still there. */
export function findBlock(text: string): Block | undefined {
  const marker = text.indexOf(BLOCK_START);
  const start = marker + BLOCK_START.length;
  const end = text.indexOf(BLOCK_END, start);
  if (marker < 0 || end < 0) return undefined;
  return { before: text.slice(0, start), inside: text.slice(start, end), after: text.slice(end) };
}

export function withoutMarkers(text: string): string {
  return text.replace(BLOCK_START, '').replace(BLOCK_END, '');
}

/** The reference validator ends the front matter at any `---`, so the third hyphen is escaped. */
export function quote(value: string): string {
  return JSON.stringify(value).replaceAll('---', '--\\u002d');
}
