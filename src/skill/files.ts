import type { SkillFile } from './skill.ts';

export const SKILL_FILE = 'SKILL.md';
export const NOTES_FILE = '.memory.md';
/** Where a Hermes skill keeps its experience. */
export const HERMES_NOTES_FILE = '.skill_memory.md';
export const PROCEDURE_FILE = 'wonted.yaml';
/** Where a skill tells Codex who may start it. */
export const POLICY_FILE = 'agents/openai.yaml';

/** Which of a folder's file names is its `SKILL.md`. The upper-case spelling wins. */
export function skillFileName(names: string[]): string | undefined {
  if (names.includes(SKILL_FILE)) return SKILL_FILE;
  return names.find((name) => name.toLowerCase() === 'skill.md');
}

/** The text of the `SKILL.md` among these files, with its byte order mark if it has one. */
export function skillText(files: SkillFile[]): string | undefined {
  const name = skillFileName(files.map((file) => file.path));
  const file = files.find(({ path }) => path === name);
  return file && textIn(file);
}

/** What is wrong, if one of these names is nearly that of the procedure's file. */
export function misnamedProcedure(names: string[]): string | undefined {
  const name = names.find((it) => it !== PROCEDURE_FILE && /^wonted\.ya?ml(?:\.txt)?$/i.test(it));
  return name && `${name} is not followed: name it ${PROCEDURE_FILE}`;
}

/** A host's slash command. */
export const isCommandFile = (path: string) => /\.(md|toml)$/i.test(path);

/** These files with others laid over them. */
export function withFiles(files: SkillFile[], others: SkillFile[]): SkillFile[] {
  return [...new Map([...files, ...others].map((file) => [file.path, file])).values()];
}

/** Those of the files that are not among the earlier ones, or that read otherwise there. */
export function changedFiles(files: SkillFile[], earlier: SkillFile[]): SkillFile[] {
  const contents = new Map(earlier.map((file) => [file.path, file.content]));
  return files.filter(({ path, content }) => {
    const before = contents.get(path);
    return before === undefined || Buffer.compare(content, before) !== 0;
  });
}

export const areSameFiles = (files: SkillFile[], others: SkillFile[]) =>
  files.length === others.length && changedFiles(files, others).length === 0;

export const isText = (file: SkillFile) => !file.content.includes(0);

export const textIn = (file: SkillFile) => Buffer.from(file.content).toString();
