import { join } from 'node:path';
import { objectOf, parseOrUndefined, textsOf } from '../hosts/json.ts';
import { textAt } from '../text/file.ts';

/** They are not checked here, because a hook must go on regardless. */
const settingsIn = (home: string) => objectOf(parseOrUndefined(textAt(join(home, 'config.json'))));

export function listSetting(home: string, key: 'my-ids' | 'experiment'): string[] {
  return textsOf(settingsIn(home)[key]);
}

export const curatesInBackground = (home: string) =>
  settingsIn(home)['curate-in-background'] === true;
