import { type Bytes, bytesAt } from '../bytes.ts';

export const ZIP_START = 'PK\x03\x04';
/** A large export comes in numbered parts. */
export const CONVERSATIONS_FILE = /(?:^|\/)conversations(?:-\d+)?\.json$/;

const SEARCHED_BYTES = 2 ** 16;
const OPENS_LIST = /^(?:\xef\xbb\xbf)?\s*\[/;
const CHAT_FIELD =
  /"chat_messages"\s*:\s*\[|"mapping"\s*:\s*\{\s*"[^"]{1,80}"\s*:\s*\{\s*"(?:id|message|parent|children)"/;

/** Whether a file, which begins with `start`, is an export of ChatGPT or Claude. */
export function isChatExport(file: Bytes, start: string): boolean {
  if (start.startsWith(ZIP_START)) return true;
  if (!OPENS_LIST.test(start)) return false;
  return CHAT_FIELD.test(bytesAt(file, 0, SEARCHED_BYTES)?.toString('latin1') ?? '');
}

/** Of the files of an unpacked export, those with conversations. Nothing for any other folder. */
export function conversationFilesAmong(names: Set<string>): string[] | undefined {
  const isExport = ['chat.html', 'user.json', 'users.json'].some((name) => names.has(name));
  const files = isExport ? [...names].filter((name) => CONVERSATIONS_FILE.test(name)) : [];
  return files.length > 0 ? files : undefined;
}
