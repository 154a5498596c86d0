import { contentId } from '../text/hash.ts';
import type { PlacedEpisode } from './episodes.ts';
import { loadProjects, saveProjects } from './projects.ts';
import { insert, type Store, selectInBatches } from './store.ts';

/** Which work is forgotten. Each part that is given must hold. */
export interface Rule {
  session?: string;
  project?: string;
  /** An ISO time. */
  before?: string;
}

export async function saveRules(store: Store, rules: Rule[]): Promise<void> {
  const rows = rules.map((rule) => {
    // A session's id may be the caller's own text.
    const text = JSON.stringify({ ...rule, session: rule.session && contentId(rule.session) });
    return { id: contentId(text), rule: text };
  });
  await insert(store, 'forgotten_rules', rows);
}

/** Keeps their ids, to know a fork's copies by, and takes their files off their projects. */
export async function markForgotten(store: Store, placed: PlacedEpisode[]): Promise<void> {
  const ids = placed.map(({ episode }) => ({ id: episode.id }));
  await insert(store, 'forgotten_episodes', ids);
  const files = new Set(placed.flatMap(({ episode }) => episode.files));
  const projects = new Set(placed.map(({ project }) => project));
  const cleared = (await loadProjects(store))
    .filter(({ id }) => projects.has(id))
    .map((project) => ({ ...project, files: project.files.filter((file) => !files.has(file)) }));
  await saveProjects(store, cleared);
}

/** Those of these episodes that may be stored. */
export async function withoutForgotten(
  store: Store,
  placed: PlacedEpisode[],
): Promise<PlacedEpisode[]> {
  const { db, owner } = store;
  const rows = await db
    .selectFrom('forgotten_rules')
    .select('rule')
    .where('owner', '=', owner)
    .execute();
  if (rows.length === 0) return placed;

  const rules = rows.map((row): Rule => JSON.parse(row.rule));
  const known = await selectInBatches(idsOf(placed), (batch) =>
    db
      .selectFrom('forgotten_episodes')
      .select('id')
      .where('owner', '=', owner)
      .where('id', 'in', batch),
  );
  const ruledOut = placed.filter((it) => rules.some((rule) => covers(rule, it)));
  const ids = new Set([...known.map(({ id }) => id), ...idsOf(ruledOut)]);
  await markForgotten(
    store,
    placed.filter(({ episode }) => ids.has(episode.id)),
  );
  return placed.filter(({ episode }) => !ids.has(episode.id));
}

const idsOf = (placed: PlacedEpisode[]) => placed.map(({ episode }) => episode.id);

function covers(rule: Rule, { episode, project }: PlacedEpisode): boolean {
  if (rule.project && rule.project !== project) return false;
  if (rule.before && !(episode.at && episode.at < rule.before)) return false;
  return !rule.session || rule.session === contentId(episode.session);
}
