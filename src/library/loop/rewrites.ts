import type { Episode, Rewrite } from '../../episode/episode.ts';
import { documentOf, isProseFile } from '../../episode/outline/document.ts';
import type { Changed } from '../../hook/written.ts';
import { amendEpisodes, episodesById, episodesSince } from '../../store/episodes.ts';
import { markSettled } from '../../store/offers.ts';
import type { Store } from '../../store/store.ts';
import { startOf } from '../../text/excerpt.ts';
import { HOUR_MS } from '../../text/local-time.ts';
import { words } from '../../text/tokens.ts';
import { filesWrittenIn } from './snapshot.ts';

type ChangedFile = Changed['files'][number];

const DIFF_LENGTH = 2000;
/** A turn that began this long before another may still have been running after it. */
const LONGEST_TURN_MS = HOUR_MS;

/** Keeps on the episode those changes that were the user's own rewriting of the agent's work. */
export async function keepRewrites(store: Store, { episode: id, files }: Changed): Promise<void> {
  const episode = (await episodesById(store, [id])).get(id);
  if (!episode?.at) return;
  const since = new Date(Date.parse(episode.at) - LONGEST_TURN_MS);
  const others = (await episodesSince(store, since))
    .map((placed) => placed.episode)
    .filter((other) => other.id !== id);

  const rewrites = files
    .filter((file) => !others.some((other) => mayHaveChanged(other, file, episode)))
    .flatMap((file) => rewriteOf(file) ?? []);
  if (rewrites.length === 0) return;
  await amendEpisodes(store, [{ ...episode, rewrites }]);
  await markSettled(store, [episode.session], false);
}

/** Whether an agent was at work when the file changed: in a later turn, or beside this one. */
function mayHaveChanged(other: Episode, file: ChangedFile, episode: Episode): boolean {
  if (Date.parse(other.at ?? '') > file.changedAt) return false;
  if (other.session === episode.session && other.start !== 'delegation') {
    return other.position > episode.position;
  }
  const isThere = other.workplace?.folder === episode.workplace?.folder;
  return isThere && filesWrittenIn(other).has(file.before.name);
}

/** Only a loss of the agent's words counts. A formatter moves words, and an addition keeps them. */
function rewriteOf({ before, text }: ChangedFile): Rewrite | undefined {
  const [earlier, later] = [before.text.split('\n'), text.split('\n')];
  const own = before.own.map((number) => earlier[number] ?? '');
  const removed = without(own, later);
  const added = without(later, earlier);
  if (without(tokensOf(removed), tokensOf(added)).length === 0) return undefined;
  const excerpt = (lines: string[]) => startOf(lines.join('\n'), DIFF_LENGTH);
  const path = before.name;
  const document = isProseFile(path) ? documentOf({ text, path }) : undefined;
  return { path, before: excerpt(removed), after: excerpt(added), document };
}

const tokensOf = (lines: string[]) => words(lines.join('\n').replaceAll("'", ' '));

function without(items: string[], others: string[]): string[] {
  const gone = new Set(others);
  return items.filter((item) => !gone.has(item));
}
