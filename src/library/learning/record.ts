import type { Episode } from '../../episode/episode.ts';
import { episodesOfConversation } from '../../hosts/messages/conversation.ts';
import { saveEpisodes } from '../../store/episodes.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { messageOf, WontedError } from '../../text/error.ts';
import type { RecordReport } from '../reports.ts';
import type { Conversation } from '../requests.ts';
import { timestamp, transact, type Workspace } from '../workspace.ts';

/** Stores a conversation for the next `learn`. Recording it again changes nothing. */
export async function record(
  workspace: Workspace,
  conversation: Conversation,
): Promise<RecordReport> {
  const placed = episodesOf(conversation).map((episode) => ({ episode, project: NO_PROJECT }));
  const stored = await transact(workspace, ({ store }) =>
    saveEpisodes(store, placed, timestamp(workspace)),
  );
  return { episodes: stored.length };
}

function episodesOf(conversation: Conversation): Episode[] {
  try {
    return episodesOfConversation(conversation);
  } catch (cause) {
    const message = `Cannot record this conversation: ${messageOf(cause)}.`;
    throw new WontedError('bad-input', message, { cause });
  }
}
