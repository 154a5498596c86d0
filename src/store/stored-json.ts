import { WontedError } from '../text/error.ts';

/** Reads a JSON column. SQLite does not notice damage that lies within a long value. */
export function parseStored(text: string): ReturnType<typeof JSON.parse> {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new WontedError('bad-database', 'The database is damaged. Run: wonted repair', { cause });
  }
}
