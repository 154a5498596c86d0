import type { Workplace } from '../episode/episode.ts';
import { normalizePath } from '../episode/paths.ts';
import { contentId } from '../text/hash.ts';
import type { PlacedEpisode } from './episodes.ts';
import { rowsOf } from './erasure.ts';
import { loadProjects, saveProjects } from './projects.ts';
import { insert, type Store, selectInBatches } from './store.ts';
import { parseStored } from './stored-json.ts';

/** Which work is forgotten. Each part that is given must hold. */
export interface Rule {
  session?: string;
  project?: string;
  /** Its folders and remotes, by which it is known once its row is gone. */
  places?: string[];
  /** An ISO time. */
  before?: string;
}

export async function saveRules(store: Store, rules: Rule[]): Promise<void> {
  const rows = rules.map((rule) => {
    // A session's id may be the caller's own text.
    const session = rule.session && contentId(rule.session);
    const places = rule.places?.map((place) => contentId(place));
    const text = JSON.stringify({ ...rule, session, places });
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

/** Those of these episodes that may be stored. The others are marked as forgotten. */
export async function withoutForgotten(
  store: Store,
  placed: PlacedEpisode[],
): Promise<PlacedEpisode[]> {
  const ids = await forgottenAmong(store, placed);
  const isForgotten = ({ episode }: PlacedEpisode) => ids.has(episode.id);
  if (ids.size > 0) await markForgotten(store, placed.filter(isForgotten));
  return placed.filter((it) => !isForgotten(it));
}

export const loadRules = async (store: Store) =>
  (await rowsOf(store, 'forgotten_rules')).map((row): Rule => parseStored(row.rule));

/** The ids of those that were erased, or that a rule keeps out. */
export async function forgottenAmong(store: Store, placed: PlacedEpisode[]): Promise<Set<string>> {
  const rules = await loadRules(store);
  if (rules.length === 0) return new Set();
  const known = await selectInBatches(idsOf(placed), (batch) =>
    store.db
      .selectFrom('forgotten_episodes')
      .select('id')
      .where('owner', '=', store.owner)
      .where('id', 'in', batch),
  );
  const ruledOut = placed.filter((it) => rules.some((rule) => covers(rule, it)));
  return new Set([...known.map(({ id }) => id), ...idsOf(ruledOut)]);
}

const idsOf = (placed: PlacedEpisode[]) => placed.map(({ episode }) => episode.id);

function covers(rule: Rule, { episode, project }: PlacedEpisode): boolean {
  if (rule.before && !(episode.at && episode.at < rule.before)) return false;
  if (rule.session && rule.session !== contentId(episode.session)) return false;
  if (!rule.project || rule.project === project) return true;
  return placesOf(episode.workplace).some((place) => rule.places?.includes(contentId(place)));
}

/** Its remote, its folder, and each folder above that. */
function placesOf(workplace?: Workplace): string[] {
  if (!workplace) return [];
  const parts = normalizePath(workplace.folder).split('/');
  const folders = parts.map((_, at) => parts.slice(0, at + 1).join('/'));
  return workplace.remote ? [workplace.remote, ...folders] : folders;
}
