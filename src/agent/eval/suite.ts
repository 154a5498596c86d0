import { createHash } from 'node:crypto';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { packageFolder } from '../../library/package-folder.ts';
import type { Problem } from '../../library/reports.ts';
import { replaceFile } from '../../store/replace-file.ts';
import { badInput, messageOf } from '../../text/error.ts';
import { isFolder, readBytes, readNeeded } from '../../text/file.ts';
import { LIMITS } from '../../text/limits.ts';
import { unique } from '../../text/tally.ts';
import { isContainerTask, readContainerTask } from './skillsbench/read.ts';
import { copyFolder, filesUnder, type Script, type Task } from './task.ts';

export interface Suite {
  folder: string;
  tasks: Task[];
  /** Tasks that cannot be read or run, by their ids. */
  skipped: Problem[];
}

const SKILLS = 'skills';
const VERIFIER = 'verifier';

/** Takes a folder, or the name of a suite that comes with Wonted. */
export function readSuite(name: string): Suite {
  const folder = findSuite(name);
  const suite: Suite = { folder, tasks: [], skipped: [] };
  function take(id: string, read: () => Task): void {
    try {
      suite.tasks.push(read());
    } catch (error) {
      suite.skipped.push({ path: id, cause: messageOf(error) });
    }
  }

  for (const entry of foldersIn(folder)) {
    const path = join(folder, entry);
    if (isContainerTask(path)) take(entry, () => readContainerTask(path));
    else if (entry !== VERIFIER) {
      const tasks = foldersIn(path).filter((it) => it !== SKILLS && it !== VERIFIER);
      for (const task of tasks) take(`${entry}/${task}`, () => readTask(folder, entry, task));
    }
  }
  if (suite.tasks.length + suite.skipped.length > 0) return suite;
  const message = `${folder} holds no task. One would be at FAMILY/TASK/instruction.md.`;
  throw badInput(message);
}

/** The part of a suite that has these families or ids. Without any, all of it. */
export function select(suite: Suite, names: string[] = []): Suite {
  if (names.length === 0) return suite;
  const isIn = (id: string, name: string) => id === name || id.startsWith(`${name}/`);
  const ids = [...suite.tasks.map(({ id }) => id), ...suite.skipped.map(({ path }) => path)];
  const unknown = names.find((name) => !ids.some((id) => isIn(id, name)));
  if (unknown !== undefined) {
    const families = unique(suite.tasks.map(({ family }) => family)).join(', ');
    throw badInput(`There is no family or task ${unknown}. Try ${families}.`);
  }
  const isChosen = (id: string) => names.some((name) => isIn(id, name));
  return {
    ...suite,
    tasks: suite.tasks.filter(({ id }) => isChosen(id)),
    skipped: suite.skipped.filter(({ path }) => isChosen(path)),
  };
}

export function requireTasks(suite: Suite): Suite {
  if (suite.tasks.length > 0) return suite;
  const causes = suite.skipped.map(({ path, cause }) => `${path}: ${cause}`);
  throw badInput(['No task can run here.', ...causes].join('\n'));
}

/** Changes with any file of any task. */
export function digestOf({ folder, tasks }: Suite): string {
  const hash = createHash('sha256');
  for (const path of unique(tasks.flatMap(({ sources }) => sources)).flatMap(filesUnder)) {
    hash.update(`${relative(folder, path)}\0`).update(readBytes(path, LIMITS.trainingFile));
  }
  return hash.digest('hex');
}

function findSuite(name: string): string {
  if (isFolder(name)) return realpathSync(name);
  const shipped = join(packageFolder(), 'suites');
  const names = isFolder(shipped) ? foldersIn(shipped) : [];
  if (names.includes(name)) return realpathSync(join(shipped, name));
  const message = `${name} is not a folder, nor one of Wonted's suites (${names.join(', ')}).`;
  throw badInput(message);
}

function readTask(suiteFolder: string, family: string, name: string): Task {
  const familyFolder = join(suiteFolder, family);
  const folder = join(familyFolder, name);
  if (!existsSync(join(folder, 'instruction.md'))) throw new Error('it has no instruction.md');
  const instruction = readNeeded(join(folder, 'instruction.md')).trim();
  if (!instruction) throw new Error('its instruction.md is empty');
  const verifiers = [suiteFolder, familyFolder, folder].map((it) => join(it, VERIFIER));
  const verifier = scriptIn(verifiers, 'verify.sh');
  if (!verifier) throw new Error('there is no verifier/verify.sh in it, its family or its suite');

  const skills = join(familyFolder, SKILLS);
  return {
    id: `${family}/${name}`,
    family,
    sources: [folder, skills, ...verifiers].filter(isFolder),
    skills: isFolder(skills) ? skills : undefined,
    instruction: () => instruction,
    fillWorkspace: (cwd) => copyFolder(join(folder, 'workspace'), cwd),
    verifier,
    solution: scriptIn([join(folder, 'solution')], 'solve.sh'),
  };
}

/** Each layer's files lie over those of the one before. */
function scriptIn(layers: string[], name: string): Script | undefined {
  const source = layers.map((layer) => join(layer, name)).findLast((path) => existsSync(path));
  if (!source) return undefined;
  return (folder) => {
    for (const layer of layers) copyFolder(layer, folder);
    // A shell cannot read a script that was saved with a byte order mark or CRLF.
    replaceFile(join(folder, name), readNeeded(source));
    return ['sh', join(folder, name)];
  };
}

const foldersIn = (folder: string) =>
  readdirSync(folder)
    .filter((name) => !name.startsWith('.') && isFolder(join(folder, name)))
    .sort();
