import { closeSync, openSync } from 'node:fs';
import * as z from 'zod/mini';
import type { Episode } from '../../episode/episode.ts';
import { bytesOf } from '../../hosts/bytes.ts';
import { linesOf } from '../../hosts/lines.ts';
import { episodesOfConversation } from '../../hosts/messages/conversation.ts';
import { type Problem, problemOf } from '../../hosts/problem.ts';
import { badInput } from '../../text/error.ts';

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

export function readMessageLog(path: string): MessageLog {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    return readLines(path, file);
  } catch (cause) {
    const message = `Cannot read ${path}: ${problemOf(path, cause).cause}.`;
    throw badInput(message, { cause });
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function readLines(path: string, file: number): MessageLog {
  const log: MessageLog = { recordings: [], problems: [] };
  let line = 0;
  for (const { bytes } of linesOf(bytesOf(file), 0)) {
    line++;
    try {
      if (!bytes) throw new Error('the line is too long');
      const text = new TextDecoder().decode(bytes).trim();
      if (text) log.recordings.push(recordingOf(JSON.parse(text), line));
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
