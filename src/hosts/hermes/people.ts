import { type JsonObject, stringOf } from '../json.ts';

/** The ways in which the person at the machine talks to Hermes. */
const LOCAL_SOURCES = new Set(['', 'cli', 'tui', 'desktop', 'acp', 'local']);

/**
 * Whose session this is, as an id for `forUser`, or undefined for the local person's.
 * Where the person is in doubt, the work goes to an owner whom nobody else shares.
 */
export function userOf(session: JsonObject): string | undefined {
  const source = stringOf(session.source ?? session.platform);
  if (LOCAL_SOURCES.has(source)) return undefined;
  // Anybody may have set up a scheduled job.
  if (source === 'cron') return 'hermes:cron';
  const user = String(session.user_id ?? '');
  if (!user) return `hermes:${source}:session:${session.id ?? session.session_id}`;
  // Several people write in a group's session, unless its key names one of them.
  const isGroup = (session.chat_type ?? 'dm') !== 'dm';
  const isShared = isGroup && !stringOf(session.session_key).endsWith(`:${user}`);
  return isShared ? `hermes:${source}:chat:${session.chat_id}` : `hermes:${source}:${user}`;
}
