import { findSession, sessionFolder } from '../library/agent-state/sessions.ts';
import type { TranscriptNode } from '../library/api/agent.ts';
import type { Workspace } from '../library/workspace.ts';
import { openConversation } from './conversation/conversation.ts';
import { textOf } from './conversation/message.ts';
import { realPath } from './tools/paths.ts';

/** It takes no lock, so a running session can be read. */
export function transcript(workspace: Workspace, given?: string): TranscriptNode[] {
  const session = findSession(workspace, given ?? true, realPath('.'));
  const nodes = openConversation(sessionFolder(workspace, session.id)).history();
  return nodes.map(({ id, kind, replaces, message }) => ({
    id,
    kind,
    replaces,
    role: message.role,
    text: textOf(message),
  }));
}
