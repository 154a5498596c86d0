import { testKindOf } from '../../skill/code.ts';
import { withBody, withField } from '../../skill/compose.ts';
import {
  changedFiles,
  PROCEDURE_FILE,
  skillFileName,
  skillText,
  withFiles,
} from '../../skill/files.ts';
import { declaredKeywords, MAX_DESCRIPTION_LENGTH, parseSkillText } from '../../skill/parse.ts';
import { procedureYaml } from '../../skill/procedure/write.ts';
import type { Procedure } from '../../skill/procedure.ts';
import { withoutMarkers } from '../../skill/render.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { unique } from '../../text/tally.ts';

interface Mergeable {
  name: string;
  description: string;
  files: SkillFile[];
  procedure?: Procedure;
}

export interface Merged extends Mergeable {
  /** Paths that both skills have, with different contents. */
  clashes: string[];
}

const BLANK: Procedure = { format: 1, scope: 'global', triggers: {}, parameters: [], steps: [] };

/** One skill that does the work of both. The keeper's text stays whole. */
export function mergeSkills(keeper: Mergeable, other: Mergeable): Merged {
  const description = descriptionOf(keeper, other);
  const procedure = procedureOf(keeper, other);
  const path = skillFileName(keeper.files.map((file) => file.path)) ?? '';
  const text = withBody(textOf(keeper), bodyOf(keeper, other));
  const written = [{ path, content: Buffer.from(withField(text, 'description', description)) }];
  if (procedure) {
    written.push({ path: PROCEDURE_FILE, content: Buffer.from(procedureYaml(procedure)) });
  }

  const taken = new Set(keeper.files.map((file) => file.path));
  const brought = changedFiles(other.files, keeper.files)
    .filter((file) => file.path !== PROCEDURE_FILE && !skillFileName([file.path]))
    .map((file) =>
      testKindOf(file.path) && taken.has(file.path) ? renamed(file, other.name) : file,
    );
  const clashes = brought.map((file) => file.path).filter((it) => taken.has(it));
  const files = withFiles([...brought, ...keeper.files], written);
  return { name: keeper.name, description, files, procedure, clashes };
}

const textOf = ({ files }: Mergeable) => skillText(files) ?? '';

/** `test_a.py` and `a.test.js` must both still look like tests. */
function renamed(file: SkillFile, skill: string): SkillFile {
  const suffix = skill.replaceAll('-', '_');
  return { ...file, path: file.path.replace(/(?:[._-]test)?\.\w+$/, (end) => `_${suffix}${end}`) };
}

function descriptionOf(keeper: Mergeable, other: Mergeable): string {
  const sentences = (text: string) => text.split(/(?<=[.!?])\s+|(?<=[。！？])/);
  const both = unique([keeper.description, other.description].flatMap(sentences)).join(' ');
  return both.length <= MAX_DESCRIPTION_LENGTH ? both : keeper.description;
}

/** The two may disagree, so what only the other says stands apart, under its name. */
function bodyOf(keeper: Mergeable, other: Mergeable): string {
  const [ours = '', theirs = ''] = [keeper, other].map((it) => parseSkillText(textOf(it)).body);
  const known = new Set(blocksOf(ours));
  const added = blocksOf(withoutMarkers(theirs)).filter((block) => !known.has(block));
  if (added.length === 0) return ours;
  return [ours.trimEnd(), `## For ${other.name}`, other.description, ...added].join('\n\n');
}

/** Paragraphs, with each fenced block in one piece. */
function blocksOf(body: string): string[] {
  const blocks: string[] = [];
  let isFenced = false;
  for (const paragraph of body.split(/\n[ \t]*\n/)) {
    blocks.push(isFenced ? `${blocks.pop()}\n\n${paragraph}` : paragraph);
    const fences = paragraph.match(/^[ \t]*(?:```|~~~)/gm)?.length ?? 0;
    if (fences % 2 === 1) isFenced = !isFenced;
  }
  return blocks.map((block) => block.trim()).filter(Boolean);
}

/** The keeper's steps, with the triggers of both. */
function procedureOf(keeper: Mergeable, other: Mergeable): Procedure | undefined {
  const keywords = declaredKeywords(textOf(other));
  const base = keeper.procedure ?? other.procedure;
  if (!base && keywords.length === 0) return undefined;
  const [ours, theirs] = [keeper.procedure?.triggers, other.procedure?.triggers];
  const triggers = {
    ...base?.triggers,
    keywords: union(ours?.keywords, theirs?.keywords, keywords),
    intents: union(ours?.intents, theirs?.intents),
    events: union(ours?.events, theirs?.events),
    files: union(ours?.files, theirs?.files),
    times: union(ours?.times, theirs?.times),
  };
  const checks = union(keeper.procedure?.checks, other.procedure?.checks);
  return { ...BLANK, ...base, name: undefined, description: undefined, triggers, checks };
}

function union<Item>(...lists: (Item[] | undefined)[]): Item[] | undefined {
  const all = lists.flatMap((list) => list ?? []);
  const distinct = new Map(all.map((item) => [JSON.stringify(item), item]));
  return distinct.size > 0 ? [...distinct.values()] : undefined;
}
