import { basename, dirname, extname } from 'node:path';
import type { Entry } from '../../episode/entry.ts';
import { lettersOf, standInOfHash } from '../../episode/stand-in.ts';
import { sha256 } from '../../text/hash.ts';
import type { HistoryFormat } from '../format.ts';
import { offersIn } from '../injected.ts';
import { argumentsOf, type JsonObject, objectOf, objectsOf, stringOf, textOf } from '../json.ts';
import { recoverFolder } from '../lost-folder.ts';
import { partCommand, requestEntries, type Session, sessionEntries } from '../session.ts';
import { cutOut, inside, withoutLeadingBlocks } from '../tags.ts';
import { readerOf } from '../tool-table.ts';

export const usesOf = readerOf({
  mechanics: /TodoWrite|CreatePlan|SwitchMode|Await\w*|ReadLints|GetMcpTools|UpdateCurrentStep/,
  shell: /Shell/,
  read: /Read|ReadFile/,
  search: /Grep|rg|Glob|LS|SemanticSearch/,
  edit: /StrReplace|Edit|MultiEdit|EditNotebook|ApplyPatch|Delete/,
  create: /Write/,
  mcpProxy: /CallMcpTool|call_mcp_tool/,
  general: /[A-Z]\w+/,
});

const APPROVED_PLAN = /^Implement the plan as specified, it is attached/m;
const PROJECT_IN_PATH = /([^/\\]+)[/\\]agent-transcripts[/\\]/;

/** A transcript has no ids, no folder and no results. Its place and its calls must tell. */
export const format: HistoryFormat = {
  recognizes(value) {
    const { role, message, type } = objectOf(value);
    const isTurn = role === 'user' || role === 'assistant';
    return isTurn && type === undefined && Array.isArray(objectOf(message).content);
  },
  translator(_, path) {
    const records: JsonObject[] = [];
    return {
      translate(record) {
        records.push(objectOf(record));
        return [];
      },
      finish: () => entriesOf(records, path),
    };
  },
};

function entriesOf(records: JsonObject[], path: string): Entry[] {
  const name = basename(path, extname(path));
  // Cursor names a project by its folder, with dashes for all punctuation.
  const project = lettersOf(PROJECT_IN_PATH.exec(path)?.[1] ?? '');
  const isDelegated = basename(dirname(path)) === 'subagents';
  const work = records.map(agentEntries);
  const folder = recoverFolder(work.flat(), (it) => lettersOf(it) === project);
  const session = {
    id: isDelegated ? basename(dirname(dirname(path))) : name,
    folder: folder ?? standInOfHash(sha256(project)),
    isDelegated,
  };
  const entries = records.flatMap((record, index) =>
    record.role === 'user' ? userEntries(record, session, `${name} ${index}`) : (work[index] ?? []),
  );
  return sessionEntries(session, entries);
}

function userEntries({ message }: JsonObject, session: Session, key: string): Entry[] {
  const whole = textOf(objectOf(message).content);
  const text = inside(whole, 'user_query') ?? withoutLeadingBlocks(cutOut(whole, 'timestamp').rest);
  // The zone is in brackets, where `Date` would pass over it.
  const time = inside(whole, 'timestamp')?.replace(/[()]/g, '');
  const prompt = { ...partCommand(text), key, time, isPlan: APPROVED_PLAN.test(text) };
  return [...requestEntries(session, prompt), ...offersIn(whole)];
}

function agentEntries({ role, message }: JsonObject): Entry[] {
  if (role !== 'assistant') return [];
  const { content } = objectOf(message);
  const calls = objectsOf(content)
    .filter((block) => block.type === 'tool_use')
    .map(({ name, input }): Entry => {
      return { kind: 'call', id: '', uses: usesOf(stringOf(name), argumentsOf(input)) };
    });
  // The mark stands for the model's reasoning.
  return [{ kind: 'reply', text: textOf(content).replaceAll('[REDACTED]', '') }, ...calls];
}
