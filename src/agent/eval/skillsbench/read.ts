import { copyFileSync, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import { replaceFile } from '../../../store/replace-file.ts';
import { isFolder, readNeeded } from '../../../text/file.ts';
import { contains } from '../../tools/paths.ts';
import { copyFolder, type Script, type Task } from '../task.ts';
import { type Image, readDockerfile } from './dockerfile.ts';
import { absolutePathsIn, relocate, relocateFiles } from './relocate.ts';

const FRONTMATTER = /^---\n.*?\n---\n/s;
const WORK_FOLDER = /^\/(?:app|root|home|data|outputs?|results?|workspace|opt|mnt|srv|tmp)(?:\/|$)/;
/** Stands for /logs. It is made anew in the workspace, once the agent has left. */
const LOGS = '.verifier-logs';

/** There is no network, so installers do nothing, and the user's own pytest is run. */
const RUN_FOR_REWARD = `
for installer in apt-get apt curl pip pip3; do eval "$installer() { :; }"; done
pytest() { python3 -m pytest -p no:cacheprovider "$@"; }
uvx() { while [ $# -gt 0 ] && [ "$1" != pytest ]; do shift; done; "$@"; }
mkdir -p "$HOME/.local/bin" && touch "$HOME/.local/bin/env"
rm -rf ${LOGS} && mkdir -p ${LOGS}/verifier || exit 1
(. "$0")
awk '{ reward = $1 } END { exit !(reward + 0 >= 1) }' ${LOGS}/verifier/reward.txt`;

export const isContainerTask = (folder: string) =>
  ['task.toml', 'task.md'].some((name) => existsSync(join(folder, name)));

/**
 * A task in the SkillsBench layout. The scratch workspace stands for the image's WORKDIR, and
 * paths are rewritten to suit. Throws with the cause if that would not be the same task.
 */
export function readContainerTask(folder: string): Task {
  const context = join(folder, 'environment');
  if (existsSync(join(context, 'docker-compose.yaml'))) throw new Error('it needs Docker Compose');
  const image = readDockerfile(readNeeded(firstOf(folder, 'environment/Dockerfile')));
  const text = readNeeded(firstOf(folder, 'instruction.md', 'task.md'));
  const instruction = text.replace(FRONTMATTER, '').trim();
  requireOneFolder(image, instruction);
  const stray = image.copies.find(({ from }) => !isInside(join(context, from), context));
  if (stray) throw new Error(`its Dockerfile copies ${stray.from}, which is not in environment/`);

  const skills = join(context, 'skills');
  const verifier = firstOf(folder, 'tests/test.sh', 'verifier/test.sh');
  const solution = firstOf(folder, 'solution/solve.sh', 'oracle/solve.sh');
  return {
    id: basename(folder),
    family: basename(folder),
    sources: [folder],
    skills: isFolder(skills) ? skills : undefined,
    needs: image.pythonPackages.filter((name) => name !== 'pytest-json-ctrf'),
    instruction: (cwd) => relocate(instruction, { [image.workdir]: cwd }),
    fillWorkspace: (cwd) => build(image, context, cwd),
    verifier: scriptAt(verifier, image, ['bash', '-c', RUN_FOR_REWARD]),
    solution: scriptAt(solution, image, ['bash']),
  };
}

function firstOf(folder: string, ...names: string[]): string {
  const path = names.map((name) => join(folder, name)).find((it) => existsSync(it));
  if (!path) throw new Error(`it has no ${names.join(' or ')}`);
  return path;
}

const isInside = (path: string, folder: string) =>
  existsSync(path) && contains(realpathSync(folder), realpathSync(path));

function requireOneFolder({ workdir, copies }: Image, instruction: string): void {
  if (workdir === '/') throw new Error('its Dockerfile sets no WORKDIR');
  const named = absolutePathsIn(instruction).filter((path) => WORK_FOLDER.test(path));
  const outside = [...copies.map(({ to }) => to), ...named].find((it) => !contains(workdir, it));
  if (outside) throw new Error(`it uses ${outside}, outside its WORKDIR ${workdir}`);
}

function build({ workdir, copies, folders }: Image, context: string, cwd: string): void {
  const here = (path: string) => join(cwd, posix.relative(workdir, path));
  for (const folder of folders.filter((it) => contains(workdir, it))) {
    mkdirSync(here(folder), { recursive: true });
  }
  for (const { from, to } of copies) {
    const source = join(context, from);
    if (isFolder(source)) copyFolder(source, here(to));
    else {
      const isIntoFolder = to.endsWith('/') || isFolder(here(to));
      const target = isIntoFolder ? join(here(to), basename(from)) : here(to);
      mkdirSync(dirname(target), { recursive: true });
      copyFileSync(source, target);
    }
  }
  relocateFiles(cwd, { [workdir]: cwd });
}

/** In the container, a script's folder is at the root under its own name. */
function scriptAt(path: string, { workdir }: Image, runner: string[]): Script {
  return (folder, cwd) => {
    const script = join(folder, basename(path));
    copyFolder(dirname(path), folder);
    // The report that this option asks for takes a plugin, and decides nothing.
    replaceFile(script, readNeeded(path).replace(/--ctrf[ =]\S+/g, ''));
    const own = `/${basename(dirname(path))}`;
    relocateFiles(folder, { [workdir]: cwd, [own]: folder, '/logs': join(cwd, LOGS) });
    return [...runner, script];
  };
}
