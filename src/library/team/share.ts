import { posix } from 'node:path';
import { diffOf } from '../../skill/diff.ts';
import { formatFaults } from '../../skill/format.ts';
import { requireSkillName } from '../../skill/name.ts';
import { skillsUsedBy } from '../../skill/procedure/steps.ts';
import { readProcedure } from '../../skill/procedure-file.ts';
import { isKept, type SkillFile } from '../../skill/skill.ts';
import { eraseRows } from '../../store/erasure.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { saveTemplate } from '../../store/templates.ts';
import { WontedError } from '../../text/error.ts';
import { contentId } from '../../text/hash.ts';
import { findProject } from '../find.ts';
import { digestOfFiles } from '../gate/submission.ts';
import { findAsEdited } from '../publishing/sync.ts';
import { requireKept } from '../sharing/export.ts';
import { evidenceLines, wholeVersion } from '../sharing/from-store.ts';
import { withGit } from '../sharing/git.ts';
import type { Parcel } from '../sharing/parcel.ts';
import { transact, type Workspace } from '../workspace.ts';
import type { ShareOptions, SharePlan, ShareReport } from './api.ts';
import { folderForNew, folderOf, pathIn, repositoryOf, sourceAt } from './layout.ts';
import { requireMembership } from './membership.ts';
import { differingPaths, mergeSkill } from './merge/files.ts';
import { outgoing } from './outgoing.ts';
import { remoteOf } from './projects.ts';
import { authorOf, pushCommit } from './push.ts';
import { BRANCH_PREFIX, fetchSnapshot, type Snapshot } from './repository.ts';
import { readTemplates, type Template } from './templates.ts';
import { baseOf, loadTies, matchTies, mergedKey, type Tie } from './ties.ts';

const BRANCH_HASH_LENGTH = 10;

/** Where a skill goes in the team's repository, and what lies there now. */
interface Place {
  name: string;
  folder: string;
  template?: Template;
  tie?: Tie;
}

export async function share(
  workspace: Workspace,
  name: string,
  options: ShareOptions,
): Promise<ShareReport> {
  const { url } = requireMembership(workspace);
  const skill = await findAsEdited(workspace, name);
  if (!isKept(skill)) {
    throw new WontedError('wrong-state', `${name} is not in use. Approve or restore it first.`);
  }
  return withGit(workspace.env, async (git) => {
    const snapshot = await fetchSnapshot(git, url);
    const place = await placeOf(workspace, url, snapshot, skill, options);
    const { files, leftOut, redacted } = await parcelFor(workspace, skill, place, options.keep);
    const { diff, paths, ...changes } = changesAt(place, files, snapshot);
    const author = await authorOf(git);
    const message = `${place.template ? 'Update' : 'Add'} the skill ${place.name}`;
    const { defaultBranch: base } = snapshot;
    const content = [digestOfFiles(changes.written), ...paths];
    const hash = contentId(url, base ?? '', author, message, ...content);
    const plan: SharePlan = {
      name,
      url,
      branch: `${BRANCH_PREFIX}${skill.name}-${hash.slice(0, BRANCH_HASH_LENGTH)}`,
      base,
      author,
      message,
      repository: repositoryOf(place.folder),
      files: paths,
      diff,
      leftOut,
      redacted,
      ...needsAndFaults(place, files),
    };
    if (paths.length === 0) return { ...plan, outcome: 'unchanged' };
    if (snapshot.branches.includes(plan.branch)) return { ...plan, outcome: 'waiting' };
    if (!(await options.confirm?.(plan))) return { ...plan, outcome: 'declined' };

    // Noted first: whenever this is stopped, the skill is known when it comes back.
    if (!place.tie?.follows) await noteShared(workspace, skill, sourceAt(url, place.folder), files);
    await pushCommit(git, url, { ...plan, ...changes, at: workspace.now() });
    return { ...plan, outcome: 'pushed' };
  });
}

async function placeOf(
  workspace: Workspace,
  url: string,
  snapshot: Snapshot,
  skill: StoredSkill,
  { as: name = skill.name, global }: ShareOptions,
): Promise<Place> {
  const { store } = workspace;
  const { templates } = await readTemplates(workspace, url, snapshot);
  const ties = await loadTies(store, url);
  const hasLostPlace = ({ source }: Tie) => !snapshot.folders.includes(folderOf(url, source));
  const matches = [...(await matchTies(store, templates, ties, hasLostPlace))];
  const [template, tie] = matches.find(([, it]) => it.skill.id === skill.id) ?? [];
  if (template) {
    return { name: template.name, folder: folderOf(url, template.source), template, tie };
  }

  requireSkillName(name);
  const repository = global ? undefined : await repositoryFor(workspace, skill);
  const folder = folderForNew(name, repository, snapshot.folders);
  const isNamesake = (it: Template) => it.name === name && it.repository === repository;
  if (snapshot.folders.includes(folder) || templates.some(isNamesake)) {
    const message = `The team has another skill called ${name}. Give yours a name with --as.`;
    throw new WontedError('wrong-state', message);
  }
  return { name, folder, tie: ties.find((it) => it.skill.id === skill.id) };
}

async function repositoryFor(workspace: Workspace, skill: StoredSkill) {
  if (skill.project === NO_PROJECT) return undefined;
  const project = await findProject(workspace, skill.project);
  const remote = remoteOf(project);
  if (remote) return remote;
  throw new WontedError(
    'wrong-state',
    `${skill.name} belongs to ${project.name}, which has no remote that teammates could know it ` +
      'by. To let it apply everywhere for them, add --global.',
  );
}

/** Of a skill that the team has, only the user's changes go, laid over the team's latest. */
async function parcelFor(
  workspace: Workspace,
  skill: StoredSkill,
  { name, template, tie }: Place,
  keep: string[] = [],
): Promise<Parcel> {
  const { files, procedure } = await wholeVersion(workspace, skill);
  if (procedure?.sharing === 'private') {
    throw new WontedError('wrong-state', `${skill.name} says "sharing: private" in wonted.yaml.`);
  }
  requireKept(skill.name, files, keep);

  const evidence = await evidenceLines(workspace, skill);
  const packing = { name, evidence, keep, follows: tie?.follows === true };
  const parcel = outgoing(files, packing);
  if (!template || !tie) return parcel;

  const start = mergedKey(tie, template) ? template.files : await baseOf(workspace.store, tie);
  const base = outgoing(start, packing).files;
  const merged = mergeSkill({ mine: parcel.files, base, theirs: template.files }, 'mine');
  if (merged.conflicts.length > 0) {
    const places = merged.conflicts.join(', ');
    const message = `The team has changed ${places} too. Sync and review first.`;
    throw new WontedError('wrong-state', message);
  }
  const changed = new Set(differingPaths(parcel.files, base));
  const isChanged = ({ path }: { path: string }) => changed.has(path);
  const isOwn = ({ path }: { path: string }) => !template.files.some((it) => it.path === path);
  const [redacted, leftOut] = [parcel.redacted.filter(isChanged), parcel.leftOut.filter(isOwn)];
  return { files: merged.files, redacted, leftOut };
}

/** The diff is against the very bytes in the repository, which may lack a rendered `SKILL.md`. */
function changesAt({ folder, template }: Place, files: SkillFile[], snapshot: Snapshot) {
  const paths = differingPaths(template?.files ?? [], files).map((path) => pathIn(folder, path));
  const isChanged = ({ path }: SkillFile) => paths.includes(path);
  const written = files.map((it) => ({ ...it, path: pathIn(folder, it.path) })).filter(isChanged);
  const removed = paths.filter((path) => !written.some((file) => file.path === path));
  return { paths, written, removed, diff: diffOf(snapshot.files.filter(isChanged), written) };
}

function needsAndFaults({ folder, name }: Place, files: SkillFile[]) {
  const { procedure, fault } = readProcedure(files);
  const faults = formatFaults(posix.basename(folder) || name, files);
  return { needs: skillsUsedBy(procedure), faults: fault ? [...faults, fault] : faults };
}

function noteShared(workspace: Workspace, skill: StoredSkill, source: string, files: SkillFile[]) {
  const key = { skill: skill.id, digest: digestOfFiles(files), source, version: skill.lastVersion };
  return transact(workspace, async ({ store }) => {
    // The same files may have gone to another place, or another team.
    await eraseRows(store, 'templates', 'digest', [key.digest], { skill: skill.id });
    await saveTemplate(store, key, files);
  });
}
