import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Episode } from '../../episode/episode.ts';
import { FRESH_MS, TURNS, type Turn } from '../../recall/context-files.ts';
import { episodesSince } from '../../store/episodes.ts';
import { withFolder } from '../../store/own-files.ts';
import { replaceFile } from '../../store/replace-file.ts';
import { loadSkills } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { loadVersions } from '../../store/versions.ts';
import { indexFolder, type Workspace } from '../workspace.ts';
import { filesWrittenIn } from './snapshot.ts';
import { useOf } from './use.ts';

const MOST_FILES = 20;

/** Publishes what each running session did last, which is the context of its next request. */
export async function publishTurns(workspace: Workspace): Promise<void> {
  const { store } = workspace;
  if (!existsSync(indexFolder(workspace))) return;
  const recent = await episodesSince(store, new Date(workspace.now().getTime() - FRESH_MS));
  const own = recent.filter((it) => it.episode.start !== 'delegation' && it.project !== NO_PROJECT);
  const last = new Map(own.map((placed) => [placed.episode.session, placed]));
  if (last.size === 0) return;

  const turns: Turn[] = [];
  for (const [session, { episode, project }] of last) {
    const written = [...filesWrittenIn(episode).keys()];
    turns.push({
      project,
      session,
      at: Date.parse(episode.at ?? ''),
      files: (written.length > 0 ? written : episode.files).slice(-MOST_FILES),
      hasEdited: written.length > 0,
      done: await doneIn(store, episode, project),
    });
  }
  turns.sort((a, b) => a.at - b.at);
  replaceFile(withFolder(join(indexFolder(workspace), TURNS)), JSON.stringify(turns));
}

/** The skills that were loaded, and the project's routines whose steps occurred. */
async function doneIn(store: Store, episode: Episode, project: string): Promise<string[]> {
  const skills = await loadSkills(store, { project, state: 'active' });
  const routines = skills.filter(({ kind }) => kind === 'routine');
  const versions = await loadVersions(store, routines);
  const followed = routines.filter((skill) => {
    const procedure = versions.get(skill.id)?.procedure;
    return useOf({ ...skill, procedure }, episode, undefined).followed;
  });
  const loaded = episode.calls.flatMap(({ actions }) =>
    actions.filter((it) => it.kind === 'skill'),
  );
  return [...followed, ...loaded].map(({ name }) => name);
}
