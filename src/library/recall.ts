import type { Explanation, Recall } from '../recall/answer.ts';
import { type ContextFiles, readContextFiles } from '../recall/context-files.ts';
import { type Shelf, shelfOf, withShelf } from '../recall/indexing/shelf.ts';
import { recallFrom, type Situation } from '../recall/recall.ts';
import { loadSkills, type StoredSkill } from '../store/skills.ts';
import { findProject, findVisible } from './find.ts';
import { stackOf } from './layers/stack.ts';
import { providedEmbedder } from './meaning/embedder.ts';
import { followLexicon } from './meaning/lexicon.ts';
import { publishAgenda } from './offers/agenda.ts';
import { fromIndex, publishPending, restoreCopies } from './publishing/sync.ts';
import type { RecallOptions } from './requests.ts';
import { loadView } from './views.ts';
import { indexFolder, isUser, type Workspace } from './workspace.ts';

export async function recall(
  workspace: Workspace,
  request: string,
  options: RecallOptions = {},
): Promise<Recall> {
  const { projectId, files, explain, dryRun } = options;
  const cwd = projectId ? (await findProject(workspace, projectId)).folders[0] : options.cwd;
  // A user's stack is kept up to date. Any other owner's files are looked at for each request.
  const stack = isUser(workspace) ? await stackOf(workspace) : undefined;
  if (!stack) await updateFiles(workspace);

  const named = typeof explain === 'string' ? await findVisible(workspace, explain) : undefined;
  const embedder = await providedEmbedder(workspace, stack?.team.embedder);
  const situation = {
    cwd,
    files,
    now: workspace.now(),
    cosines: await embedder?.cosinesTo(request),
    explain: explain ? { id: named?.skill.id } : undefined,
  };
  let found = await search(workspace, request, situation);
  if (found.decision === 'none') {
    const dormant = stack?.dormant ?? (await loadSkills(workspace.store, { state: 'dormant' }));
    if (dormant.length > 0) {
      const { dormantAskedFor, wake } = await import('./upkeep/wake.ts');
      const matched = await dormantAskedFor(workspace, dormant, { request, cwd });
      if (dryRun) found.wakes = [...matched.keys()][0]?.name;
      else if (await wake(workspace, matched)) found = await search(workspace, request, situation);
    }
  }
  if (named && !found.explanations?.some(({ name }) => name === named.skill.name)) {
    found.explanations?.push(await absenceOf(named.keeper, named.skill));
  }
  if (!stack) await restoreCopies(workspace, found.matches);
  return found;
}

async function updateFiles(workspace: Workspace): Promise<void> {
  await publishPending(workspace);
  await followLexicon(workspace);
  await publishAgenda(workspace);
}

/** For a skill that recall did not even look at. */
async function absenceOf(workspace: Workspace, skill: StoredSkill): Promise<Explanation> {
  const { name, state, project } = (await loadView(workspace)).skill(skill);
  const lost = state === 'active' ? `It applies only in ${project}.` : `Its state is ${state}.`;
  return { name, decision: 'none', score: 0, evidence: [], lost };
}

/** Asks the index alone, which calls no model and changes no skill. */
export function search(workspace: Workspace, request: string, situation: Situation) {
  return fromShelf(workspace, situation.cwd, (shelf, contextFiles) =>
    recallFrom(shelf, contextFiles, request, situation),
  );
}

/** Lends the skills that apply in a folder: for a user, their own on top of the team's. */
export async function fromShelf<Result>(
  workspace: Workspace,
  cwd: string | undefined,
  use: (shelf: Shelf, contextFiles: ContextFiles) => Result,
): Promise<Result> {
  if (isUser(workspace)) {
    const { shelf, indexes, contextFiles } = await stackOf(workspace);
    return use(cwd ? shelfOf(indexes, cwd) : shelf, contextFiles);
  }
  const index = indexFolder(workspace);
  return fromIndex(workspace, () =>
    withShelf(index, cwd, (it) => use(it, readContextFiles(index))),
  );
}
