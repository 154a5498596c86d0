import type { Episode } from '../../episode/episode.ts';
import { isCommon } from '../../recall/words/common-words.ts';
import { type PlacedEpisode, placedEpisodes } from '../../store/episodes.ts';
import { eachEpisode, episodePlaces } from '../../store/erasure.ts';
import type { Store } from '../../store/store.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { terms } from '../../text/tokens.ts';
import type { Selection } from './selection.ts';

/** The work that goes, and the two ways to tell what was taken from it. */
export interface Loss {
  selection: Selection;
  episodes: PlacedEpisode[];
  /** By a record of where something in this project came from. */
  includes(episode: string, project: string): boolean;
  /** What is learned in a project stays in it, so another's skills and notes are not suspect. */
  reaches(project: string): boolean;
  /** By its words: those that only the forgotten work has. */
  echoesIn(value: unknown): string[];
}

/** Counts, dates and exit codes are alike by chance. */
const SHORT_NUMBER = /^\d{1,4}$/;

export async function lossOf(store: Store, selection: Selection): Promise<Loss> {
  const gone = new Set<string>();
  const kept = new Set<string>();
  for (const { id, session, project, at } of await episodePlaces(store)) {
    (selection.holds(session, project, at) ? gone : kept).add(id);
  }
  const episodes = await placedEpisodes(store, [...gone]);
  const projects = new Set([NO_PROJECT, ...episodes.map(({ project }) => project)]);
  const words = await wordsOnlyIn(store, episodes, kept);
  return {
    selection,
    episodes,
    includes: (id, project) => gone.has(id) || (!kept.has(id) && selection.mayCover(project)),
    reaches: (project) => projects.has(project),
    echoesIn: (value) => termsIn(value).filter((term) => words.has(term)),
  };
}

async function wordsOnlyIn(store: Store, gone: PlacedEpisode[], kept: Set<string>) {
  const words = new Set<string>();
  for (const { episode } of gone) {
    for (const term of termsOf(episode)) {
      if (!isCommon(term) && !SHORT_NUMBER.test(term)) words.add(term);
    }
  }
  for await (const episode of eachEpisode(store)) {
    if (words.size === 0) break;
    if (kept.has(episode.id)) for (const term of termsOf(episode)) words.delete(term);
  }
  return words;
}

function termsOf({ request, reply, correction, calls, files, rewrites, document }: Episode) {
  const work = calls.map(({ actions, output }) => [output, actions.map(({ kind, ...it }) => it)]);
  return termsIn([request, reply, correction, work, files, rewrites, document]);
}

/** Of every text in a value, however deep. */
function termsIn(value: unknown): string[] {
  if (typeof value === 'string') return terms(value);
  return typeof value === 'object' && value ? Object.values(value).flatMap(termsIn) : [];
}
