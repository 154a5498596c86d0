import { applyPatch, structuredPatch } from 'diff';
import { parseDocument } from 'yaml';
import {
  changedFiles,
  PROCEDURE_FILE,
  SKILL_FILE,
  skillFileName,
  skillText,
  textIn,
  withFiles,
} from '../../skill/files.ts';
import { parseSkillText } from '../../skill/parse.ts';
import { procedureText, readProcedure } from '../../skill/procedure-file.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { badInput } from '../../text/error.ts';
import { asTyped, withLineEndsOf } from '../../text/file.ts';
import { LIMITS } from '../../text/limits.ts';
import { newLines } from '../../text/new-lines.ts';
import { redact } from '../../text/redact.ts';
import type { Edit } from './api.ts';
import { requireProcedure, withForm } from './form.ts';

/** Past this, a text is rewritten, and there is nothing to merge. */
const MOST_CHANGED_LINES = 2000;

/** The files of the version that an edit is based on, with that edit. */
export function editedFiles(base: SkillFile[], { text, form }: Edit): SkillFile[] {
  const [oldText, oldYaml] = [skillText(base) ?? '', procedureText(base)];
  if (text !== undefined && text.length > LIMITS.editorCharacters) {
    throw badInput(`A skill's text may have ${LIMITS.editorCharacters} characters.`);
  }
  const newText = text === undefined ? oldText : savedLike(oldText, text);
  let newYaml = form ? withForm(oldYaml, form) : oldYaml;
  if (newYaml !== oldYaml) requireProcedure(newYaml);

  // A description in `wonted.yaml` would be written over the new one.
  const { description } = parseSkillText(newText);
  const isRedescribed = description !== parseSkillText(oldText).description;
  if (isRedescribed && readProcedure(base).procedure?.description) {
    const document = parseDocument(newYaml);
    document.set('description', description);
    newYaml = document.toString({ lineWidth: 0 });
  }

  const textPath = skillFileName(base.map(({ path }) => path)) ?? SKILL_FILE;
  return withFiles(base, [
    ...changedFile(textPath, oldText, newText),
    ...changedFile(PROCEDURE_FILE, oldYaml, newYaml),
  ]);
}

function changedFile(path: string, before: string, after: string): SkillFile[] {
  const added = newLines(after, before).join('\n');
  if (redact(added) !== added) {
    throw badInput('It holds a secret. Name the variable that has it instead.');
  }
  return before === after ? [] : [{ path, content: Buffer.from(after) }];
}

/** A browser's text box knows only one kind of line end. */
function savedLike(original: string, text: string): string {
  return asTyped(text) === asTyped(original) ? original : withLineEndsOf(original, text);
}

/** Makes the same changes to a later version. A file in which they clash is taken as edited. */
export function laidOver(later: SkillFile[], base: SkillFile[], edited: SkillFile[]): SkillFile[] {
  const merged = changedFiles(edited, base).map((file) => {
    const [before, theirs] = [base, later].map((it) => it.find(({ path }) => path === file.path));
    if (!before || !theirs) return file;
    const options = { context: 1, maxEditLength: MOST_CHANGED_LINES };
    const patch = structuredPatch('', '', textIn(before), textIn(file), '', '', options);
    const text = patch && applyPatch(textIn(theirs), patch);
    return text ? { ...file, content: Buffer.from(text) } : file;
  });
  return withFiles(later, merged);
}
