import { type ContextFiles, readContextFiles } from '../../recall/context-files.ts';
import { type Index, loadIndex } from '../../recall/indexing/layer-file.ts';
import { type Shelf, shelfOf } from '../../recall/indexing/shelf.ts';
import {
  hasUnpublished,
  isSameRevision,
  loadRevision,
  type Revision,
} from '../../store/revisions.ts';
import { activeNames, hasSkills } from '../../store/skill-subsets.ts';
import { loadSkills, type StoredSkill } from '../../store/skills.ts';
import { sum } from '../../text/tally.ts';
import { embedderOf } from '../meaning/embedder.ts';
import { followLexicon } from '../meaning/lexicon.ts';
import { publishAgenda } from '../offers/agenda.ts';
import { fromIndex, publishPending, restoreCopies } from '../publishing/sync.ts';
import { indexFolder, TEAM_OWNER, teamOf, type Workspace } from '../workspace.ts';
import type { Sized } from './owner-cache.ts';
import { remarkedIndex } from './remarked.ts';

/** All that a user's recall needs, so that it asks neither the database nor the disk. */
export interface Stack extends Sized {
  team: Base;
  revision: Revision;
  /** The team's, the team's skills that the user has remarked on, and the user's own. */
  indexes: Index[];
  /** Those of their skills that apply outside any project. */
  shelf: Shelf;
  contextFiles: ContextFiles;
  dormant: StoredSkill[];
}

/** The team's library, which all stacks share. */
interface Base extends Sized {
  revision: Revision;
  embedder: string;
  index?: Index;
  /** When its working copies were last looked for. */
  checkedAt: number;
}

/** After this long, what no revision tells of is looked at again: the date, a deleted copy. */
const RECHECK_MS = 5 * 60_000;
/** About what a stack takes besides its indexes. */
const STACK_BYTES = 16_000;

export async function stackOf(user: Workspace): Promise<Stack> {
  const { cache, store } = user;
  const team = await cache.get<Base>(TEAM_OWNER, (old) => renewBase(teamOf(user), old));
  const stack = await cache.get<Stack>(store.owner, (old) => renewStack(user, team, old));
  if (stack.team === team) return stack;
  // The team's library changed while one of the two was being loaded.
  cache.invalidate(store.owner);
  return stackOf(user);
}

async function renewBase(team: Workspace, old?: Base): Promise<Base> {
  const embedder = embedderOf(team);
  const now = performance.now();
  const isYoung = old?.embedder === embedder && now - old.checkedAt < RECHECK_MS;
  if (isYoung && (await isStillAt(team, old.revision))) return old;

  if (!isYoung) await restoreCopies(team, await activeNames(team.store));
  const { revision, loaded } = await load(team, old?.index);
  // They would keep the old index in memory.
  team.cache.dropAllBut(TEAM_OWNER);
  const checkedAt = isYoung ? old.checkedAt : now;
  // There is one, and all need it, so it is outside the budget.
  return { revision, embedder, index: loaded?.index, checkedAt, bytes: 0 };
}

async function renewStack(user: Workspace, team: Base, old?: Stack): Promise<Stack> {
  if (old?.team === team && (await isStillAt(user, old.revision))) {
    return { ...old, contextFiles: readContextFiles(indexFolder(user)) };
  }
  const { revision, loaded } = await load(user);
  const skills = loaded ? await loadSkills(user.store) : [];
  await restoreCopies(user, skills);
  const remarked =
    team.index && revision.series ? await remarkedIndex(user, team.index) : undefined;
  const own = [remarked, loaded].flatMap((it) => it ?? []);
  const indexes = [team, ...own].flatMap(({ index }) => (index ? [index] : []));
  return {
    team,
    revision,
    indexes,
    shelf: shelfOf(indexes),
    contextFiles: readContextFiles(indexFolder(user)),
    dormant: skills.filter(({ state }) => state === 'dormant'),
    bytes: STACK_BYTES + sum(own, ({ bytes }) => bytes),
  };
}

async function isStillAt({ store }: Workspace, revision: Revision): Promise<boolean> {
  return !(await hasUnpublished(store)) && isSameRevision(await loadRevision(store), revision);
}

/** The revision is read first, so that what is loaded is never older than it. */
async function load(workspace: Workspace, earlier?: Index) {
  const revision = await loadRevision(workspace.store);
  await publishPending(workspace);
  if (!(await hasSkills(workspace.store))) return { revision };
  await followLexicon(workspace);
  await publishAgenda(workspace);
  const loaded = await fromIndex(workspace, () => loadIndex(indexFolder(workspace), earlier));
  return { revision, loaded };
}
