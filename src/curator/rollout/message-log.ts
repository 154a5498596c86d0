import * as z from 'zod/mini';
import type { Episode } from '../../episode/episode.ts';
import { bytesIn, recordIn, whyNoRecord } from '../../hosts/bytes.ts';
import { linesOf } from '../../hosts/lines.ts';
import { episodesOfConversation } from '../../hosts/messages/conversation.ts';
import { type Problem, problemOf } from '../../hosts/problem.ts';
import { readBytes, unreadable } from '../../text/file.ts';
import { LIMITS } from '../../text/limits.ts';

/** One line of a log. */
export interface Recording {
  line: number;
  /** The whole conversation: its first request, all its calls, and its last reply. */
  episode: Episode;
  success?: boolean;
  label?: string;
  group?: string;
}

export interface MessageLog {
  recordings: Recording[];
  problems: Problem[];
}

const nameIn = (field: string) =>
  z.nullish(z.union([z.string(), z.number()], `"${field}" must be a string or a number`));

const RECORD = z.object(
  {
    messages: z.array(z.unknown(), '"messages" must be a list'),
    success: z.nullish(z.boolean('"success" must be true or false')),
    label: nameIn('label'),
    group: nameIn('group'),
  },
  'it must be an object with "messages"',
);

export function logBytes(path: string): Buffer {
  try {
    return readBytes(path, LIMITS.trainingFile);
  } catch (cause) {
    throw unreadable(path, cause);
  }
}

export function readMessageLog(path: string): MessageLog {
  const log: MessageLog = { recordings: [], problems: [] };
  let line = 0;
  for (const { bytes } of linesOf(bytesIn(logBytes(path)), 0)) {
    line++;
    try {
      const record = bytes && recordIn(bytes);
      if (record === undefined) throw new Error(`the line is ${whyNoRecord(bytes)}`);
      if (record !== null) log.recordings.push(recordingOf(record, line));
    } catch (error) {
      log.problems.push({ ...problemOf(path, error), line });
    }
  }
  return log;
}

function recordingOf(value: unknown, line: number): Recording {
  const { data, error } = RECORD.safeParse(value);
  if (error) throw new Error(error.issues[0]?.message);
  const { messages, success, label, group } = data;
  const episodes = episodesOfConversation({ messages, success, id: String(line) });
  const [first, last] = [episodes.find(({ request }) => request), episodes.at(-1)];
  if (!first || !last) throw new Error('it holds no request');
  const calls = episodes.flatMap((episode) => episode.calls);
  return {
    line,
    episode: { ...first, calls, reply: last.reply, outcome: last.outcome },
    success: success ?? undefined,
    label: label?.toString(),
    group: group?.toString(),
  };
}
