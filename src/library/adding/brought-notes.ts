import { HERMES_NOTES_FILE, textIn } from '../../skill/files.ts';
import type { SkillFile } from '../../skill/skill.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { asTyped } from '../../text/file.ts';
import { LIMITS } from '../../text/limits.ts';
import { addNotes, type NewNote, noteText } from '../notes/notes.ts';
import { allNotesOf } from '../notes/stored.ts';
import type { Workspace } from '../workspace.ts';

const SECTION_START = /^(?=#{1,3} )/m;
const LONGEST = LIMITS.noteCharacters - 1;
const PIECE = new RegExp(`[^]{1,${LONGEST}}(?:\\n|$)|[^]{${LONGEST}}`, 'g');

/**
 * Parts an added folder into the skill's own files and its notes, one for each section.
 * As notes they stay private, which files do not.
 */
export function splitOffNotes(all: SkillFile[]): { files: SkillFile[]; notes: NewNote[] } {
  const memory = all.find(({ path }) => path === HERMES_NOTES_FILE);
  const sections = memory ? asTyped(textIn(memory)) : '';
  const texts = sections.split(SECTION_START).flatMap((section) => section.match(PIECE) ?? []);
  return {
    files: all.filter((file) => file !== memory),
    notes: texts.map((text) => ({ text, origin: 'hermes' })),
  };
}

/** A folder that is added again brings its earlier notes along, and those are left out. */
export async function addBroughtNotes(workspace: Workspace, skill: StoredSkill, notes: NewNote[]) {
  if (notes.length === 0) return;
  const known = new Set((await allNotesOf(workspace, skill)).map(({ text }) => text));
  const fresh = notes.filter(({ text }) => !known.has(noteText(text)));
  await addNotes(workspace, skill, fresh);
}
