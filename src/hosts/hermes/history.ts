import type { Entry } from '../../episode/entry.ts';
import { standInOfHost } from '../../episode/stand-in.ts';
import { anyOf } from '../../text/patterns.ts';
import { groupBy } from '../../text/tally.ts';
import type { HistoryFormat } from '../format.ts';
import { offersIn, withoutInjected } from '../injected.ts';
import { argumentsOf, type JsonObject, objectOf, objectsOf, stringOf } from '../json.ts';
import { requestEntries, type Session, sessionEntries, type UserMessage } from '../session.ts';
import { userOf } from './people.ts';
import { callsOf, contentOf, realRows } from './rows.ts';
import { configOf, fromDatabase, isSubagent, listSessions, type Thread } from './storage.ts';
import { resultOf, usesOf } from './tools.ts';

const SKILL_OPENING = /^\[(?:IMPORTANT|SYSTEM): The user has invoked the "([^"]+)" skill/;
const SKILL_ARGUMENTS = 'instruction alongside the skill invocation: ';
const HOST_TEXT = anyOf(
  /^\[(?:CONTEXT (?:COMPACTION|SUMMARY)|IMPORTANT:|SYSTEM:|System:|ASYNC DELEGATION)/,
  /^(?:\[Your active task|You just executed tool calls|You've reached the maximum number of tool)/,
);
const HOST_NOTE = /^\[System note:[^\]]*\]/;
const SCRIPTED_SOURCES = new Set<unknown>(['cron', 'tool', 'batch', 'webhook']);

export const format: HistoryFormat = {
  recognizes(record) {
    if (Array.isArray(record)) return isRow(objectOf(record[0]));
    const { messages, session = record } = objectOf(record);
    const about = objectOf(session);
    const isOld = 'session_id' in about && 'session_start' in about;
    const isExport = 'source' in about && typeof about.started_at === 'number';
    return Array.isArray(messages) && (isOld || isExport);
  },
  translator: () => ({ translate: (record) => threadsIn(record).flatMap(entriesOf) }),
  database: {
    tables: ['sessions', 'messages'],
    sessions: listSessions,
    entries: (query, id) => entriesOf(fromDatabase(query, id)),
  },
};

const isRow = (row: JsonObject) => 'session_id' in row && 'role' in row && 'active' in row;

/** A record is one session with its messages, or bare rows of the database. */
function threadsIn(record: unknown): Thread[] {
  if (!Array.isArray(record)) {
    const { messages, session = record } = objectOf(record);
    return [threadOf(objectOf(session), objectsOf(messages))];
  }
  const sessions = groupBy(objectsOf(record), (row) => row.session_id);
  return [...sessions].map(([id, rows]) => threadOf({ id }, rows));
}

function threadOf(about: JsonObject, rows: JsonObject[]): Thread {
  return { about, root: about, rows, inherited: [] };
}

function entriesOf({ about, root, rows, inherited }: Thread): Entry[] {
  const user = userOf(about.user_id && !isSubagent(about) ? about : root);
  const folder = stringOf(about.cwd ?? root.cwd ?? configOf(about).cwd);
  const session = {
    id: stringOf(root.id ?? root.session_id),
    // A chat through the gateway has no folder to lose.
    folder: user ? folder : folder || standInOfHost('hermes'),
    isDelegated: isSubagent(about) || SCRIPTED_SOURCES.has(about.source ?? about.platform),
    user,
  };
  const startedAt = about.started_at ?? about.session_start;
  const entries = realRows(rows, inherited).flatMap((row, index) => {
    if (row.role !== 'user') return agentEntries(row);
    const key = `${about.id ?? about.session_id} ${row.id ?? index}`;
    return userEntries(row, session, { key, time: row.timestamp ?? startedAt });
  });
  return sessionEntries(session, entries, startedAt);
}

function userEntries(row: JsonObject, session: Session, place: Omit<UserMessage, 'text'>): Entry[] {
  const prompt = promptIn(contentOf(row), session);
  const offers = offersIn(stringOf(row.api_content));
  return [...requestEntries(session, { ...place, ...prompt }), ...offers];
}

function promptIn(
  content: string,
  { isDelegated }: Session,
): Pick<UserMessage, 'text' | 'command'> {
  const command = SKILL_OPENING.exec(content)?.[1];
  if (command) {
    const [text = ''] = (content.split(SKILL_ARGUMENTS)[1] ?? '').split('\n\n[Runtime note:');
    return { command, text };
  }
  // A gateway puts what others said in the channel before this line.
  const text = content.split(/^\[New message\]/m).at(-1) ?? '';
  return { text: HOST_TEXT.test(text) && !isDelegated ? '' : text.replace(HOST_NOTE, '') };
}

function agentEntries(row: JsonObject): Entry[] {
  if (row.role === 'tool') {
    const content = contentOf(row);
    const result = resultOf(withoutInjected(content));
    return [{ kind: 'result', id: stringOf(row.tool_call_id), ...result }, ...offersIn(content)];
  }
  if (row.role !== 'assistant') return [];
  const calls = callsOf(row).map((call): Entry => {
    const { name, arguments: args } = objectOf(call.function ?? call);
    return { kind: 'call', id: stringOf(call.id), uses: usesOf(stringOf(name), argumentsOf(args)) };
  });
  const text = contentOf(row);
  return [{ kind: 'reply', text: HOST_TEXT.test(text) ? '' : text }, ...calls];
}
