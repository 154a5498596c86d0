import { contentId } from '../text/hash.ts';
import { unique } from '../text/tally.ts';
import type { Workplace } from './episode.ts';
import { holds, lastPart, rootOf } from './paths.ts';

/** A repository or working folder, with all its clones and worktrees. */
export interface Project {
  id: string;
  name: string;
  /** With forward slashes. A worktree that lies in or beside its repository counts as that. */
  folders: string[];
  remotes: string[];
  /** A bounded sample of the files worked on, by which a clone that is gone is recognised. */
  files: string[];
}

/** A place where work was done, and the files that it touched. */
export interface Visit {
  workplace: Workplace;
  files: string[];
}

const MAX_FILES = 300;

/** Files that unrelated projects have in common. */
const GENERIC_FILE =
  /^(?:[~/]|[a-z]:|\.(?:$|\.|env|git|claude|codex|vscode|docker|eslint|prettier|editorconfig))|(?:^|\/)(?:readme|changelog|license|contributing|agents|claude|makefile|dockerfile|docker-compose|package|package-lock|pnpm-lock|yarn|tsconfig|cargo|go|pyproject|requirements|pom|build|gemfile|setup|index|main|lib|mod|app|server|config|settings|utils|types|routes|models|views|urls|auth|db|page|layout|globals|__init__|conftest)(?:\.[^/]*)?$|\.config\.\w+$/i;

/** The project that the work belongs to: one of those known, extended by it, or a new one. */
export function assignProject(workplace: Workplace, files: string[], projects: Project[]): Project {
  const { folder, name } = rootOf(workplace.folder);
  const { remote } = workplace;
  const distinctive = files.filter((file) => !GENERIC_FILE.test(file));
  const isRoot = isNamedAfter(folder, remote);
  const possible = projects.filter((project) => canHaveRemote(project, remote));
  const around = possible.filter(({ folders }) => !isRoot || !liesUnder(folder, folders));
  const project =
    possible.find(({ remotes }) => remote !== undefined && remotes.includes(remote)) ??
    projectAt(workplace.folder, around) ??
    projects.find((other) => hasMoved(other, folder, remote)) ??
    possible.find((other) => isClone(other, name, distinctive)) ??
    possible.find((other) => isFirstSeenInside(other, folder, files)) ??
    newProject(folder, name, remote);
  const isKnownFolder = project.folders.some((known) => holds(known, folder));
  return joinedProject(project, {
    folders: isKnownFolder ? [] : [folder],
    remotes: remote ? [remote] : [],
    files: distinctive,
  });
}

/**
 * The project of each visit, whatever their order. Each is returned in its final state, so
 * visits of one project get the same object.
 */
export function assignProjects(visits: Visit[], known: Project[]): Project[] {
  const projects = new Map(known.map((project) => [project.id, project]));
  const idOfPlace = new Map<string, string>();
  for (const { workplace, files } of mergeVisits(visits).sort(bestIdentifiedFirst)) {
    const project = assignProject(workplace, files, [...projects.values()]);
    projects.set(project.id, project);
    idOfPlace.set(placeKey(workplace), project.id);
  }
  return visits.flatMap(
    ({ workplace }) => projects.get(idOfPlace.get(placeKey(workplace)) ?? '') ?? [],
  );
}

/** Whether two projects would have been one, had all their work been known from the start. */
export function areOneProject(one: Project, other: Project): boolean {
  const isPartOf = (part: Project, { folders, files }: Project) =>
    folders.some(
      (folder) =>
        isClone(part, rootOf(folder).name, files) || isFirstSeenInside(part, folder, files),
    );
  const mayShareRemote =
    other.remotes.length === 0 || other.remotes.some((remote) => canHaveRemote(one, remote));
  return mayShareRemote && (isPartOf(one, other) || isPartOf(other, one));
}

export function joinedProject<Keeper extends Project>(
  keeper: Keeper,
  part: Pick<Project, 'folders' | 'remotes' | 'files'>,
): Keeper {
  return {
    ...keeper,
    folders: union(keeper.folders, part.folders),
    remotes: union(keeper.remotes, part.remotes),
    files: union(keeper.files, part.files).slice(0, MAX_FILES),
  };
}

/** The project that a folder lies in. It does not look at the disk. */
export function projectAt<Known extends Pick<Project, 'name' | 'folders'>>(
  cwd: string,
  projects: Known[],
): Known | undefined {
  const { folder, name, isDetached } = rootOf(cwd);
  let nearest: Known | undefined;
  let depth = -1;
  for (const project of projects) {
    for (const known of project.folders) {
      if (known.length > depth && holds(known, folder)) [nearest, depth] = [project, known.length];
    }
  }
  if (nearest) return nearest;
  const namesakes = projects.filter((project) => {
    const roots = project.folders.map(rootOf).filter((root) => root.name === name);
    return roots.length > 0 && (isDetached || roots.every((root) => root.isDetached));
  });
  return namesakes.length === 1 ? namesakes[0] : undefined;
}

/** Whether a text, such as a reader's cursor, has the name of a project or of one of its places. */
export function isNamedIn(text: string, { name, folders, remotes }: Project): boolean {
  const names = [name, ...[...folders, ...remotes].map(lastPart)];
  return names.some((it) => text.toLowerCase().includes(it.toLowerCase()));
}

function liesUnder(folder: string, others: string[]): boolean {
  return others.some((other) => other !== folder && holds(other, folder));
}

function canHaveRemote({ remotes }: Project, remote: string | undefined): boolean {
  return remote === undefined || remotes.length === 0 || remotes.includes(remote);
}

/** The same checkout, after its repository was forked or given to another owner. */
function hasMoved(project: Project, folder: string, remote: string | undefined): boolean {
  const isNamesake = project.remotes.some((known) => lastPart(known) === lastPart(remote ?? ''));
  return isNamesake && project.folders.includes(folder);
}

function isClone(project: Project, name: string, files: string[]): boolean {
  const isNamesake = project.folders.some((folder) => rootOf(folder).name === name);
  return isNamesake && files.some((file) => project.files.includes(file));
}

/** A project that is known only by subfolders, in which this work above them also took place. */
function isFirstSeenInside(project: Project, folder: string, files: string[]): boolean {
  if (!project.folders.every((known) => holds(folder, known))) return false;
  if (project.remotes.length > 0) return project.remotes.some((url) => isNamedAfter(folder, url));
  const paths = files.map((file) => `${folder}/${file}`);
  return project.folders.some((known) => paths.some((path) => holds(known, path)));
}

/** A folder with its remote's name is the root of a repository. */
function isNamedAfter(folder: string, remote: string | undefined): boolean {
  return remote !== undefined && lastPart(folder).toLowerCase() === lastPart(remote);
}

function newProject(folder: string, name: string, remote: string | undefined): Project {
  return { id: contentId(remote ?? folder), name, folders: [], remotes: [], files: [] };
}

/** One visit for each place, with all the files that were touched there. */
export function mergeVisits(visits: Visit[]): Visit[] {
  const places = new Map<string, { workplace: Workplace; files: Set<string> }>();
  for (const { workplace, files } of visits) {
    const place = places.get(placeKey(workplace)) ?? { workplace, files: new Set<string>() };
    places.set(placeKey(workplace), place);
    for (const file of files) place.files.add(file);
  }
  return [...places.values()].map(({ workplace, files }) => ({ workplace, files: [...files] }));
}

function bestIdentifiedFirst(a: Visit, b: Visit): number {
  const rank = ({ workplace }: Visit) =>
    (workplace.remote ? 0 : 2) + Number(rootOf(workplace.folder).isDetached);
  const byKey = placeKey(a.workplace) < placeKey(b.workplace) ? -1 : 1;
  return rank(a) - rank(b) || b.files.length - a.files.length || byKey;
}

export const placeKey = ({ folder, remote }: Workplace) => `${folder}\n${remote ?? ''}`;

const union = (a: string[], b: string[]) => unique([...a, ...b]);
