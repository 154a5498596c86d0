import type { SkillFile } from '../../skill/skill.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { addNotes, allNotesOf, MAX_NOTE_LENGTH, type NewNote, noteText } from '../notes/notes.ts';
import type { Workspace } from '../workspace.ts';

/** Where a Hermes skill keeps its experience. As notes it stays private, which files do not. */
const MEMORY_FILE = '.skill_memory.md';
const SECTION_START = /^(?=#{1,3} )/m;
const PIECE = new RegExp(`[^]{1,${MAX_NOTE_LENGTH - 1}}(?:\\n|$)|[^]{${MAX_NOTE_LENGTH - 1}}`, 'g');

/** Parts an added folder into the skill's own files and its notes, one for each section. */
export function partNotes(all: SkillFile[]): { files: SkillFile[]; notes: NewNote[] } {
  const memory = all.find(({ path }) => path === MEMORY_FILE);
  const sections = new TextDecoder().decode(memory?.content).replaceAll('\r\n', '\n');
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
