import type { Episode } from '../../episode/episode.ts';
import { deliveriesIn } from '../../learn/documents/deliveries.ts';
import { type Correction, learnTraits } from '../../learn/profile/profile.ts';
import type { Trait } from '../../learn/profile/trait.ts';
import { loadEvents } from '../../store/events.ts';
import { loadTraits, saveTrait } from '../../store/profile.ts';
import { loadSkills } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { rebuildIndex } from '../publishing/publish.ts';
import { timestamp, type Workspace } from '../workspace.ts';
import { REMOVED, traitsIn } from './traits.ts';

const LATEST_CORRECTIONS = 50;

/** Keeps what a project's work shows, and returns all that holds there. Call it in a transaction. */
export async function learnProfile(
  workspace: Workspace,
  project: string,
  episodes: Episode[],
): Promise<Trait[]> {
  const { store } = workspace;
  const stored = await loadTraits(store);
  const own = new Map(stored.filter((it) => it.project === project).map((it) => [it.key, it]));
  const learned = learnTraits(
    episodes,
    deliveriesIn(episodes),
    await correctionsIn(store, project),
  );
  const changed = learned.filter(({ key, value, episodes }) => {
    const earlier = own.get(key);
    if (earlier?.origin === 'stated' || earlier?.origin === REMOVED) return false;
    return earlier?.value !== value || earlier.episodes.join() !== episodes.join();
  });
  if (changed.length === 0) return traitsIn(stored, project);

  for (const trait of changed) {
    await saveTrait(store, { ...trait, project, updated_at: timestamp(workspace) });
  }
  if (changed.some(({ key, value }) => own.get(key)?.value !== value)) {
    await rebuildIndex(workspace);
  }
  return traitsIn(await loadTraits(store), project);
}

/** What `feedback correct` was told of a project's skills, oldest first. */
export async function correctionsIn(store: Store, project: string): Promise<Correction[]> {
  const ids = (await loadSkills(store, { project })).map(({ id }) => id);
  return [...(await loadEvents(store, ids)).values()]
    .flat()
    .flatMap(({ type, at, details: { before, after, project: from } }) =>
      type === 'correct' && before && after
        ? { before, after, at, isConfined: from !== undefined }
        : [],
    )
    .sort((a, b) => a.at.localeCompare(b.at))
    .slice(-LATEST_CORRECTIONS);
}
