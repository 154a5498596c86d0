import { existsSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { loadEvents, type SkillEvent } from '../../store/events.ts';
import { pathsIn } from '../../store/own-files.ts';
import { notableGlobalSkills } from '../../store/skill-subsets.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { loadUses, type PlacedUse } from '../../store/uses.ts';
import { sum } from '../../text/tally.ts';
import { isTaken, realPathSoFar } from '../disk.ts';
import type { Catalog, Manifest } from '../install/manifest.ts';
import type { Workspace } from '../workspace.ts';
import { chooseFolders } from './folders.ts';

/** A host with no limit still sends its catalog with every request. */
const DEFAULT_BUDGET = 8000;
/** The path and the punctuation that a host lists beside a name and a description. */
const ENTRY_OVERHEAD = 80;
/** Skills that nothing speaks for are taken by name, and these would fill any catalog. */
const MOST_UNTRIED = 500;
const FEEDBACK_WEIGHT = 3;
const WORTH_OF_USE = { accepted: 2, silent: 1, corrected: 0, failed: -1, rejected: -2 };

interface Sourced {
  skill: StoredSkill;
  paths: string[];
}

/** The skills that hosts should find in their own folders, by the folder of each copy. */
export async function chooseCopies(
  workspace: Workspace,
  catalogs: Catalog[],
  copies: Manifest['copies'],
): Promise<Map<string, StoredSkill>> {
  const inHosts = catalogs.flatMap(({ skillFolders }) => skillFolders.flatMap(pathsIn));
  const names = inHosts.map((path) => basename(path));
  const skills = await notableGlobalSkills(workspace.store, names, MOST_UNTRIED);
  const sourced = skills.flatMap(withSource);
  const listed = new Map(catalogs.map((catalog) => [catalog, listedIn(catalog, sourced)]));
  const theirs = new Set([...listed.values()].flat());
  const ranked = await mostUsefulFirst(
    workspace,
    skills.filter((skill) => !skill.sourceStamp && !theirs.has(skill)),
  );
  const isForeign = (path: string) => !(path in copies) && isTaken(path);

  const chosen = new Map<string, StoredSkill>();
  for (const folder of chooseFolders(catalogs.map((catalog) => catalog.skillFolders))) {
    const readers = catalogs.filter((catalog) => catalog.skillFolders.includes(folder));
    const seen = readers.flatMap((catalog) => catalog.skillFolders);
    let room = Math.min(...readers.map((catalog) => roomIn(catalog, listed.get(catalog))));
    for (const skill of ranked) {
      if (costOf(skill) > room || seen.some((it) => isForeign(join(it, skill.name)))) continue;
      room -= costOf(skill);
      chosen.set(join(folder, skill.name), skill);
    }
  }
  return chosen;
}

/** A source may be a link in a host's folder, or be reached through one. */
function withSource(skill: StoredSkill): Sourced[] {
  const { source } = skill;
  return source && existsSync(source) ? [{ skill, paths: [source, realPathSoFar(source)] }] : [];
}

/** The user's own skills that a host lists already. */
function listedIn({ folder, skillFolders }: Catalog, sourced: Sourced[]): StoredSkill[] {
  const roots = [folder, ...skillFolders].map((root) => root + sep);
  const isInside = (path: string) => roots.some((root) => path.startsWith(root));
  return sourced.filter(({ paths }) => paths.some(isInside)).map(({ skill }) => skill);
}

function roomIn({ budget = DEFAULT_BUDGET }: Catalog, listed: StoredSkill[] = []): number {
  return budget - sum(listed, costOf);
}

const costOf = (skill: StoredSkill) =>
  skill.name.length + skill.description.length + ENTRY_OVERHEAD;

async function mostUsefulFirst({ store }: Workspace, skills: StoredSkill[]) {
  const ids = skills.map(({ id }) => id);
  const events = await loadEvents(store, ids);
  const uses = await loadUses(store, ids);
  const worth = (skill: StoredSkill) =>
    worthOf(skill, events.get(skill.id) ?? []) + worthInUse(uses.get(skill.id) ?? []);
  return skills
    .map((skill) => ({ skill, worth: worth(skill) }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ skill }) => skill);
}

function worthOf({ evidence }: StoredSkill, events: SkillEvent[]): number {
  const times = (type: SkillEvent['type']) => events.filter((event) => event.type === type).length;
  const spared = evidence ? evidence.saved.failedCalls + evidence.saved.repeatedRequests : 0;
  return (evidence?.sessions ?? 0) + spared + FEEDBACK_WEIGHT * (times('accept') - times('reject'));
}

function worthInUse(uses: PlacedUse[]): number {
  const taken = uses.filter(({ use }) => use.loaded || use.followed);
  return sum(taken, ({ use }) => WORTH_OF_USE[use.outcome]);
}
