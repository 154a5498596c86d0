import { eachEpisode, eraseRows, moveRows, replaceEpisode } from '../../store/erasure.ts';
import { loadEvents } from '../../store/events.ts';
import {
  EXPERIENCE_TABLES,
  eraseSkills,
  loadSkills,
  type StoredSkill,
  saveSkills,
  TEXT_TABLES,
} from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { loadTemplateKeys, saveTemplateKey } from '../../store/templates.ts';
import { submit } from '../gate/gate.ts';
import { mineAgain } from '../learning/mining.ts';
import type { Workspace } from '../workspace.ts';
import type { Loss } from './loss.ts';
import { hasOwnPart, keptLines, ownPartOf } from './own-part.ts';
import type { Past } from './tainted.ts';

/**
 * Erases the tainted skills with all their versions, and learns again from the work that is left.
 * Returns the skill that takes the place of each, by its old name. Call it in a transaction.
 */
export async function replaceSkills(
  workspace: Workspace,
  loss: Loss,
  pasts: Past[],
): Promise<Map<string, StoredSkill>> {
  const { store } = workspace;
  const ids = pasts.map(({ skill }) => skill.id);
  const shared = await loadTemplateKeys(store);
  await eraseRows(store, 'skills', 'id', ids);
  for (const table of TEXT_TABLES) await eraseRows(store, table, 'skill', ids);

  const kept = new Map<string, string | undefined>();
  for (const past of pasts.filter(hasOwnPart)) {
    kept.set(past.skill.id, await keepOwnPart(workspace, past, loss, pasts));
  }
  const guides = pasts.map(({ skill }) => skill).filter(({ id }) => !kept.has(id));
  await mineAgain(workspace, guides.map(withStepsOnly));

  const skills = await loadSkills(store);
  const successors = new Map<string, StoredSkill>();
  for (const { skill } of pasts) {
    const heir = skills.find((it) => it.id === kept.get(skill.id) || isSameHabit(it, skill));
    if (heir) successors.set(skill.name, await inherit(store, heir, skill));
    else await eraseSkills(store, [skill.id]);
    // Its place with the team holds its name, which may stay only if it was learned again.
    if (heir?.name !== skill.name) continue;
    for (const key of shared.filter((it) => it.skill === skill.id)) {
      await saveTemplateKey(store, { ...key, skill: heir.id });
    }
  }
  await repoint(store, pasts, successors);
  return successors;
}

/** The miner is to know which steps it guided, and nothing that it could carry over. */
function withStepsOnly(skill: StoredSkill): StoredSkill {
  if (!skill.habit) return skill;
  const { marks, formerNames } = skill.habit;
  return { ...skill, habit: { key: '', marks, formerNames } };
}

const isSameHabit = (one: StoredSkill, other: StoredSkill) =>
  one.habit && one.project === other.project && one.habit.key === other.habit?.key;

async function keepOwnPart(workspace: Workspace, past: Past, loss: Loss, pasts: Past[]) {
  const ownPart = ownPartOf(past, loss, pasts);
  const [ruling] = await submit(workspace, [ownPart], []);
  if (!ruling?.after) return undefined;
  const { kind, project, origin, source, sourceStamp, habit } = past.skill;
  // With its habit, the miner still knows it, and fills its block again or leaves it alone.
  const place = { kind, project, origin, source, sourceStamp };
  const isKnown = loss.echoesIn([habit?.key, habit?.marks, habit?.formerNames]).length === 0;
  const lines = keptLines(past, ownPart, loss);
  await saveSkills(workspace.store, [
    { ...ruling.after, ...place, lines, habit: isKnown ? habit : undefined },
  ]);
  return ruling.after.id;
}

/** The successor gets the experience, and the user's decisions still hold. */
async function inherit(store: Store, heir: StoredSkill, old: StoredSkill): Promise<StoredSkill> {
  for (const table of EXPERIENCE_TABLES) {
    await moveRows(store, table, old.id, heir.id);
  }
  const events = (await loadEvents(store, [heir.id])).get(heir.id) ?? [];
  const wasApproved = events.some(({ type, details }) => type === 'approve' && !details.time);
  const { state, dismissed, pinned, mergedInto } = old;
  const isProven = heir.state === 'active' || (wasApproved && heir.origin === 'mined');
  const staysAsItWas = dismissed || (isProven && (state === 'active' || state === 'dormant'));
  const standing = staysAsItWas ? { state, dismissed, mergedInto, reasons: [] } : {};
  const successor = { ...heir, ...standing, pinned, published: false };
  await saveSkills(store, [successor]);
  return successor;
}

/** Episodes and skills refer to the old ones, whose very names may be from forgotten work. */
async function repoint(store: Store, pasts: Past[], successors: Map<string, StoredSkill>) {
  if (pasts.length === 0) return;
  const erased = new Set(pasts.map(({ skill }) => skill.name));
  const renamed = (name: string) => (erased.has(name) ? successors.get(name)?.name : name);
  for await (const episode of eachEpisode(store, { guidedOnly: true })) {
    const guidedBy = episode.guidedBy.flatMap((name) => renamed(name) ?? []);
    if (guidedBy.join() !== episode.guidedBy.join()) {
      await replaceEpisode(store, { ...episode, guidedBy });
    }
  }
  for (const skill of await loadSkills(store, { state: 'archived' })) {
    const keeper = pasts.find((past) => past.skill.id === skill.mergedInto?.id);
    const heir = keeper && successors.get(keeper.skill.name);
    if (heir) await saveSkills(store, [{ ...skill, mergedInto: { id: heir.id, version: 1 } }]);
  }
}
