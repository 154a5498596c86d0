import { withField } from '../../skill/compose.ts';
import { SKILL_FILE, skillText, withFiles } from '../../skill/files.ts';
import type { MinedProposal, Proposal } from '../../skill/proposal.ts';
import { findBlock, renderSkill } from '../../skill/render.ts';
import type { SkillFile } from '../../skill/skill.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { contentId, sha256 } from '../../text/hash.ts';

export type WriteProposal = Extract<Proposal, { action: 'write' }>;

/** A proposal made concrete: under its final name, and beside the skill that it would update. */
export interface Submission {
  proposal: WriteProposal;
  target?: StoredSkill;
  name: string;
  description: string;
  files: SkillFile[];
  /** Equal for two proposals that differ in nothing but their evidence. */
  digest: string;
  /** The skills through which it would use itself. */
  cycle?: string[];
}

/** A person's own files stay as they are, also under another name. */
const NAMED_BY_US = new Set(['agent', 'curator', 'taught']);
const DESCRIPTION_LINE = /^description: .*/m;

export function prepare(proposal: WriteProposal, name: string, target?: StoredSkill): Submission {
  if (proposal.origin !== 'mined') {
    const { description } = proposal;
    const isRenamed = NAMED_BY_US.has(proposal.origin) && name !== proposal.name;
    const files = isRenamed ? renamed(proposal.files, name) : proposal.files;
    const digest = (proposal.origin === 'added' && proposal.template) || digestOfFiles(files);
    return { proposal, target, name, description, files, digest };
  }
  const { content } = proposal;
  const files = renderSkill(name, content);
  const { description } = content;
  return { proposal, target, name, description, files, digest: digestOfContent(proposal) };
}

export function renamed(files: SkillFile[], name: string): SkillFile[] {
  return withText(files, withField(skillText(files) ?? '', 'name', name));
}

function withText(files: SkillFile[], text: string): SkillFile[] {
  return withFiles(files, [{ path: SKILL_FILE, content: Buffer.from(text) }]);
}

function digestOfContent({ content }: MinedProposal): string {
  const lines = content.lines.map((line) => line.text);
  return contentId(content.description, JSON.stringify(content.procedure), ...lines);
}

export function digestOfFiles(files: SkillFile[]): string {
  const hashes = files.map(
    ({ path, content, executable }) => `${sha256(content)} ${executable ? 'x' : '-'} ${path}`,
  );
  return contentId(...hashes.sort());
}

/** Newly rendered files, with all that the user has put around the block or beside it. */
export function keepAdditions(rendered: SkillFile[], current: SkillFile[]): SkillFile[] {
  const fresh = findBlock(skillText(rendered) ?? '');
  const kept = findBlock(skillText(current) ?? '');
  if (!fresh || !kept) return rendered;

  const description = DESCRIPTION_LINE.exec(fresh.before)?.[0] ?? '';
  const text = kept.before.replace(DESCRIPTION_LINE, () => description) + fresh.inside + kept.after;
  return withText(withFiles(current, rendered), text);
}
