import { join } from 'node:path';
import { objectOf, parseOrUndefined, textsOf } from '../hosts/json.ts';
import { textIn } from './files.ts';

/** A setting that is a list. It is not checked here, because a hook must go on regardless. */
export function listSetting(home: string, key: 'my-ids' | 'experiment'): string[] {
  const settings = objectOf(parseOrUndefined(textIn(join(home, 'config.json')).trimStart()));
  return textsOf(settings[key]);
}
