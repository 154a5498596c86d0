import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { WontedError } from '../text/error.ts';
import { replaceFile } from './replace-file.ts';

export const saveJson = (path: string, value: unknown) =>
  replaceFile(path, `${JSON.stringify(value, null, 2)}\n`, { flush: true });

/** What `saveJson` left there. `next` is what the user is to do once a damaged file is gone. */
export function readKept<Value>(path: string, next?: string): Value | undefined {
  return existsSync(path) ? readJson(path, next) : undefined;
}

/** What is dear to work out is worked out once, however often a run is stopped. */
export async function keptOrMade<Value>(path: string, make: () => Promise<Value>): Promise<Value> {
  if (!existsSync(path)) {
    const made = await make();
    mkdirSync(dirname(path), { recursive: true });
    saveJson(path, made);
  }
  return readJson(path);
}

function readJson<Value>(path: string, next = 'try again.'): Value {
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new WontedError('bad-setting', `${path} is damaged. Move it away, then ${next}`, {
      cause,
    });
  }
}
