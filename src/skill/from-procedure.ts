import { withLineEndsOf } from '../text/file.ts';
import { withBody, withField } from './compose.ts';
import { SKILL_FILE, skillFileName, skillText, withFiles } from './files.ts';
import { withKeptWording } from './kept-wording.ts';
import { skillName } from './name.ts';
import { parseSkillText } from './parse.ts';
import type { Procedure } from './procedure.ts';
import { readProcedure } from './procedure-file.ts';
import { BLOCK_END, BLOCK_START, findBlock } from './render.ts';
import type { SkillFile } from './skill.ts';
import { PROCEDURE_HEADINGS, procedureLanguage, renderProcedure } from './wording/procedure.ts';

/** The files of an added folder, with a `SKILL.md` even if it holds only a `wonted.yaml`. */
export function withSkillText(files: SkillFile[], folderName: string): SkillFile[] {
  const { procedure, fault } = readProcedure(files);
  const text = skillText(files);
  if (text === undefined && !procedure?.description) {
    throw new Error(fault ?? 'it needs a SKILL.md of its own, or a description in wonted.yaml');
  }
  // A block that is there already may be the miner's, which says more than the procedure does.
  const isWritten = text !== undefined && findBlock(text) && !procedure?.description;
  return procedure && !isWritten ? withRendered(files, procedure, folderName) : files;
}

/**
 * The files with a `SKILL.md` that says what the procedure does. Only its marked block is written,
 * and one that has text but no block is its author's, and stays as it is.
 */
export function withRendered(
  files: SkillFile[],
  procedure: Procedure,
  folderName: string,
  earlier?: Procedure,
): SkillFile[] {
  const text = skillText(files) ?? withField('', 'name', skillName(procedure.name ?? folderName));
  const { name, description, body } = parseSkillText(text, folderName);
  const block = findBlock(body ? text : withBody(text, `${BLOCK_START}\n# ${name}\n${BLOCK_END}`));
  if (!block) return files;

  const render = (it: Procedure) =>
    renderProcedure(it, procedureLanguage({ description, ...it })).join('\n');
  const inside = withSections(block.inside, render(procedure), earlier && render(earlier));
  let rendered = block.before + withLineEndsOf(text, inside) + block.after;
  if (procedure.description) {
    rendered = withField(rendered, 'description', procedure.description.trim());
  }
  const path = skillFileName(files.map((file) => file.path)) ?? SKILL_FILE;
  return withFiles(files, [{ path, content: Buffer.from(rendered) }]);
}

/** Whether a change of the procedure shows in `SKILL.md`. One of its triggers does not. */
export function changesSkillText(procedure: Procedure, earlier?: Procedure): boolean {
  const said = (it: Procedure) => [it.description, ...renderProcedure(it)].join('\n');
  return !earlier || said(procedure) !== said(earlier);
}

/** The procedure's sections are replaced. The others, such as what the miner advises, stay. */
function withSections(inside: string, rendered: string, earlier?: string): string {
  const [sections, earlierSections] = [sectionsOf(inside), sectionsOf(earlier ?? '')];
  const fresh = sectionsOf(rendered).map((after) => {
    const isSame = (section: string) => headingOf(section) === headingOf(after);
    const written = sections.find(isSame) ?? '';
    const before = earlierSections.find(isSame);
    return before === undefined ? after : withKeptWording(written, before, after);
  });
  const isOurs = (section: string) => PROCEDURE_HEADINGS.has(headingOf(section));
  const place = sections.findIndex(isOurs);
  const kept = sections.filter((section) => !isOurs(section));
  const all = kept.toSpliced(place < 0 ? kept.length : place, 0, ...fresh);
  return `\n${all.filter(Boolean).join('\n\n')}\n`;
}

const sectionsOf = (text: string) => text.split(/^(?=## )/m).map((section) => section.trim());
const headingOf = (section: string) => section.split(/\r?\n/, 1)[0] ?? '';
