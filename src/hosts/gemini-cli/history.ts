import { basename, dirname, join } from 'node:path';
import type { Entry } from '../../episode/entry.ts';
import { standInOfHash } from '../../episode/stand-in.ts';
import { textAt } from '../../text/file.ts';
import { sha256 } from '../../text/hash.ts';
import type { HistoryFormat } from '../format.ts';
import {
  type JsonObject,
  objectOf,
  objectsOf,
  parseOrUndefined,
  stringOf,
  textOf,
} from '../json.ts';
import { recoverFolder } from '../lost-folder.ts';
import { partCommand, requestEntries, type Session, sessionEntries } from '../session.ts';
import { withoutLeadingBlocks } from '../tags.ts';
import { usageEntries } from '../usage.ts';
import { partHookContext } from './hook-context.ts';
import { Log } from './log.ts';
import { entriesOfCall } from './tools.ts';

const ATTACHED_FILES = '--- Content from referenced files ---';
const HOST_TEXT = /^(?:System: |This is the Gemini CLI\.)/;

export const format: HistoryFormat = {
  recognizes(value) {
    const { sessionId, projectHash } = objectOf(value);
    return typeof sessionId === 'string' && typeof projectHash === 'string';
  },
  translator(_, path) {
    const log = new Log();
    return {
      translate(record) {
        log.apply(objectOf(record));
        return [];
      },
      finish: () => entriesOf(log, path),
    };
  },
};

function entriesOf({ header, messages }: Log, path: string): Entry[] {
  const isDelegated = header.kind === 'subagent';
  // A subagent's file lies one deeper, in a folder that is named for its parent.
  const isNested = isDelegated && basename(dirname(path)) !== 'chats';
  const project = join(path, isNested ? '../../..' : '../..');
  const hash = stringOf(header.projectHash);
  const fits = (folder: string) => sha256(folder) === hash;
  const work = messages.map(agentEntries);
  const session = {
    id: isNested ? basename(dirname(path)) : stringOf(header.sessionId),
    folder:
      recordedFolder(project, fits) ?? recoverFolder(work.flat(), fits) ?? standInOfHash(hash),
    isDelegated,
  };
  const entries = messages.flatMap((message, index) =>
    message.type === 'user' ? userEntries(message, session) : (work[index] ?? []),
  );
  return sessionEntries(session, entries, header.startTime);
}

function recordedFolder(project: string, fits: (folder: string) => boolean): string | undefined {
  const root = textAt(join(project, '.project_root'));
  if (root) return root;
  const { projects } = objectOf(parseOrUndefined(textAt(join(project, '../../projects.json'))));
  const known = Object.entries(objectOf(projects));
  return known.find(([folder, name]) => name === basename(project) || fits(folder))?.[0];
}

function userEntries(message: JsonObject, session: Session): Entry[] {
  const { rest, offers } = partHookContext(partsText(message.content));
  const [sent = ''] = rest.split(ATTACHED_FILES);
  const typed = withoutLeadingBlocks(partsText(message.displayContent) || sent);
  const prompt = partCommand(HOST_TEXT.test(typed) ? '' : typed);
  return [
    ...requestEntries(session, { ...prompt, key: stringOf(message.id), time: message.timestamp }),
    ...offers,
  ];
}

function agentEntries({ id, type, content, toolCalls, tokens }: JsonObject): Entry[] {
  const text = partsText(content);
  if (type !== 'gemini') return text === 'Request cancelled.' ? [{ kind: 'interrupt' }] : [];
  const { total, cached } = objectOf(tokens);
  const calls = objectsOf(toolCalls).flatMap(entriesOfCall);
  return [{ kind: 'reply', text }, ...calls, ...usageEntries(id, [total], cached)];
}

/** Content is a string, a part or a list of parts. */
const partsText = (content: unknown) =>
  textOf([content].flat().filter((part) => !objectOf(part).thought));
