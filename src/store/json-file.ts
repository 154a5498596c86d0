import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { WontedError } from '../text/error.ts';
import { replaceFile } from './replace-file.ts';

export const saveJson = (path: string, value: unknown) =>
  replaceFile(path, `${JSON.stringify(value, null, 2)}\n`, { flush: true });

/** What `saveJson` left there. `next` is what the user is to do once a damaged file is gone. */
export function readSavedJson<Value>(path: string, next?: string): Value | undefined {
  return existsSync(path) ? parseFile(path, next) : undefined;
}

/** Saves a costly result, so that a run which is stopped and resumed makes it only once. */
export async function savedOrMade<Value>(path: string, make: () => Promise<Value>): Promise<Value> {
  if (!existsSync(path)) {
    const made = await make();
    mkdirSync(dirname(path), { recursive: true });
    saveJson(path, made);
  }
  return parseFile(path);
}

function parseFile<Value>(path: string, next = 'try again.'): Value {
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new WontedError('bad-setting', `${path} is damaged. Move it away, then ${next}`, {
      cause,
    });
  }
}
