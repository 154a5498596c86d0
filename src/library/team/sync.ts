import type { Problem } from '../../hosts/problem.ts';
import { diffOf } from '../../skill/diff.ts';
import { readProcedure } from '../../skill/procedure-file.ts';
import type { AddedProposal } from '../../skill/proposal.ts';
import { messageOf } from '../../text/error.ts';
import { unique } from '../../text/tally.ts';
import { findSkill } from '../find.ts';
import { foresee } from '../gate/gate.ts';
import { embedSkills } from '../meaning/embedder.ts';
import { prepareLexicon } from '../meaning/lexicon.ts';
import { adoptEdits, publishPending } from '../publishing/sync.ts';
import { withGit, withoutLogin } from '../sharing/git.ts';
import { timestamp, transact, type Workspace } from '../workspace.ts';
import type { Arrival, SyncOptions, SyncReport } from './api.ts';
import { applyRemoval, applyUpdates, hasChangedMeanwhile } from './apply.ts';
import { sourceAt } from './layout.ts';
import { findMembership, saveMembership } from './membership.ts';
import { readdress } from './readdress.ts';
import { fetchSnapshot, type Snapshot } from './repository.ts';
import { readTemplates, type Template } from './templates.ts';
import { loadTies, matchTies, type Tie } from './ties.ts';
import { type Update, updateFor } from './updates.ts';

const BEING_CHANGED = 'it is being changed here, so it is left for the next sync';

/** Brings the library up to the team's default branch. The address may hold a login. */
export async function syncWith(
  workspace: Workspace,
  address: string,
  { confirm, keepMine = [] }: SyncOptions,
): Promise<SyncReport> {
  const url = withoutLogin(address);
  for (const name of keepMine) await findSkill(workspace, name);
  const snapshot = await fetchOrNoteFailure(workspace, address);
  const { templates, problems } = await readTemplates(workspace, url, snapshot);
  problems.push(...(await prepareLexicon(workspace)));
  const before = findMembership(workspace);
  if (!before) await readdress(workspace, url, templates);
  const tied = (await loadTies(workspace.store, url)).map(({ skill }) => skill);
  problems.push(...(await adoptEdits(workspace, tied)));

  const present = snapshot.folders.map((folder) => sourceAt(url, folder));
  const { updates, lost } = await plan(workspace, url, templates, present, keepMine);
  if (confirm) await askAboutArrivals(workspace, updates, confirm);

  // Until the work is done both lists count, so that a crash hides no removal.
  const { syncedAt = timestamp(workspace), present: earlier = [] } = before ?? {};
  saveMembership(workspace, { url, syncedAt, present: unique([...earlier, ...present]) });
  const removed = lost.filter(({ source }) => earlier.includes(source));
  const changes = await transact(workspace, (inside) => apply(inside, updates, removed, problems));
  saveMembership(workspace, { url, syncedAt: timestamp(workspace), present });

  await publishPending(workspace);
  problems.push(...(await embedSkills(workspace, 'patiently')));
  return { url, changes, problems };
}

async function fetchOrNoteFailure(workspace: Workspace, address: string): Promise<Snapshot> {
  try {
    return await withGit(workspace.env, (git) => fetchSnapshot(git, address));
  } catch (error) {
    const membership = findMembership(workspace);
    if (membership) saveMembership(workspace, { ...membership, failure: messageOf(error) });
    throw error;
  }
}

async function plan(
  workspace: Workspace,
  url: string,
  templates: Template[],
  present: string[],
  keepMine: string[],
): Promise<{ updates: Update[]; lost: Tie[] }> {
  const ties = await loadTies(workspace.store, url);
  const places = new Set(present);
  const hasLostPlace = ({ source }: Tie) => !places.has(source);
  const matches = await matchTies(workspace.store, templates, ties, hasLostPlace);
  const updates: Update[] = [];
  for (const template of templates) {
    updates.push(await updateFor(workspace, template, matches.get(template), keepMine));
  }
  const matched = new Set(matches.values());
  return { updates, lost: ties.filter((tie) => hasLostPlace(tie) && !matched.has(tie)) };
}

async function askAboutArrivals(
  workspace: Workspace,
  updates: Update[],
  confirm: NonNullable<SyncOptions['confirm']>,
): Promise<void> {
  const arrivals = new Map<AddedProposal, Arrival>();
  for (const { template, proposal, isArrival } of updates) {
    if (!proposal || !isArrival) continue;
    const { name, description, files } = proposal;
    const { fault } = readProcedure(files);
    const { warnings } = await foresee(workspace, proposal);
    arrivals.set(proposal, {
      name,
      description,
      repository: template.repository,
      files: files.map(({ path }) => path),
      warnings: fault ? [...warnings, fault] : warnings,
      diff: diffOf([], files),
    });
  }
  if (arrivals.size === 0 || !(await confirm([...arrivals.values()]))) return;
  for (const proposal of arrivals.keys()) proposal.needsApproval = undefined;
}

async function apply(inside: Workspace, updates: Update[], removed: Tie[], problems: Problem[]) {
  async function isReady(tie?: Tie): Promise<boolean> {
    if (!tie || !(await hasChangedMeanwhile(inside, tie))) return true;
    problems.push({ path: tie.skill.name, cause: BEING_CHANGED });
    return false;
  }

  const ready: Update[] = [];
  for (const update of updates) if (await isReady(update.tie)) ready.push(update);
  const changes = await applyUpdates(inside, ready);
  for (const tie of removed) {
    if (await isReady(tie)) changes.push(...(await applyRemoval(inside, tie)));
  }
  return changes;
}
