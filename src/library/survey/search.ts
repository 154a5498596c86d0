import { isKept, type Skill, STATES } from '../../skill/skill.ts';
import type { Listing } from '../../store/listings.ts';
import { simplified } from '../../text/simplified.ts';
import { count, unique } from '../../text/tally.ts';
import { visibleSkills } from '../layers/visible.ts';
import { loadExperience } from '../publishing/experience.ts';
import { conditionOf } from '../upkeep/condition.ts';
import { healthFrom } from '../upkeep/health.ts';
import { loadView } from '../views.ts';
import type { Workspace } from '../workspace.ts';
import type { SkillPage, SkillQuery } from './api.ts';

const PAGE_SIZE = 30;

interface Entry {
  stored: Listing;
  skill: Skill;
}

export async function search(workspace: Workspace, query: SkillQuery = {}): Promise<SkillPage> {
  const all: Entry[] = [];
  for (const { keeper, skills } of await visibleSkills(workspace)) {
    const view = await loadView(keeper);
    for (const stored of skills) all.push({ stored, skill: view.skill(stored) });
  }
  const filtered = all.filter(({ skill }) => passes(skill, query));
  const found = await inCondition(workspace, byWords(filtered, query.text), query);

  const pages = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
  const page = Math.min(Math.max(1, query.page ?? 1), pages);
  const shown = found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  const scoreOf = await loadScores(workspace, shown);
  return {
    skills: shown.map((entry) => ({ ...entry.skill, health: scoreOf(entry) })),
    found: found.length,
    page,
    pages,
    total: all.length,
    projects: unique(all.flatMap(({ skill }) => skill.project ?? [])).sort(),
  };
}

function passes(skill: Skill, query: SkillQuery): boolean {
  const fields = ['state', 'kind', 'project'] as const;
  return fields.every((field) => query[field] === undefined || query[field] === skill[field]);
}

const folded = (text: string) => simplified(text.toLowerCase());

/** First come those with the most words in their names, and among them those in use. */
function byWords(entries: Entry[], text = ''): Entry[] {
  const words = unique(folded(text).match(/\S+/g) ?? []);
  const hasAll = (within: string) => words.every((word) => within.includes(word));
  const inName = ({ skill }: Entry) => count(words, (word) => skill.name.includes(word));
  const standing = ({ skill }: Entry) => STATES.indexOf(skill.state);
  return entries
    .filter(({ skill }) => hasAll(folded(`${skill.name} ${skill.description}`)))
    .sort((a, b) => inName(b) - inName(a) || standing(a) - standing(b));
}

async function inCondition(workspace: Workspace, entries: Entry[], { health }: SkillQuery) {
  if (!health) return entries;
  const scoreOf = await loadScores(workspace, entries);
  return entries.filter((entry) => {
    const score = scoreOf(entry);
    return score !== undefined && conditionOf(score) === health;
  });
}

async function loadScores({ store }: Workspace, entries: Entry[]) {
  const experienceOf = await loadExperience(
    store,
    entries.map(({ stored }) => stored.id),
  );
  return ({ stored }: Entry) =>
    isKept(stored) ? healthFrom(experienceOf(stored.id), stored.idleDays).score : undefined;
}
