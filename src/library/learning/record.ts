import type { Episode } from '../../episode/episode.ts';
import { episodesOfConversation } from '../../hosts/messages/conversation.ts';
import { saveEpisodes, sessionEpisodes } from '../../store/episodes.ts';
import type { Store } from '../../store/store.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { badInput, messageOf, WontedError } from '../../text/error.ts';
import type { RecordReport } from '../reports.ts';
import type { Conversation } from '../requests.ts';
import { timestamp, transact, type Workspace } from '../workspace.ts';

/** Stores a conversation for the next `learn`. Recording it again changes nothing. */
export async function record(
  workspace: Workspace,
  conversation: Conversation,
): Promise<RecordReport> {
  const episodes = episodesOf(conversation);
  const stored = await transact(workspace, async ({ store }) => {
    if (await isOvertaken(store, episodes)) return [];
    const placed = episodes.map((episode) => ({ episode, project: NO_PROJECT }));
    return saveEpisodes(store, placed, timestamp(workspace));
  });
  return { episodes: stored.length };
}

/** Whether a longer copy is stored, which knows more of how each turn ended. Throws if it differs. */
async function isOvertaken(store: Store, episodes: Episode[]): Promise<boolean> {
  const [first] = episodes;
  const stored = first ? await sessionEpisodes(store, first.session) : [];
  const earlier = stored.filter(({ host }) => host === first?.host);
  for (const { id, position } of earlier) {
    const given = episodes[position];
    if (!given || given.id === id) continue;
    const message = `Request ${position + 1} of this conversation was recorded with another text.`;
    throw new WontedError('wrong-state', `${message} Send it whole, or give it a new id.`);
  }
  return earlier.some(({ position }) => position >= episodes.length);
}

function episodesOf(conversation: Conversation): Episode[] {
  try {
    return episodesOfConversation(conversation);
  } catch (cause) {
    const message = `Cannot record this conversation: ${messageOf(cause)}.`;
    throw badInput(message, { cause });
  }
}
