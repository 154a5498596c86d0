import { join } from 'node:path';
import { objectOf, parseOrUndefined, textsOf } from '../hosts/json.ts';
import { textIn } from './files.ts';

/** Whether the owner has said, in the setting `my-ids`, that this person in a host is they. */
export function isOwnersId(home: string, id: string): boolean {
  const settings = objectOf(parseOrUndefined(textIn(join(home, 'config.json')).trimStart()));
  return textsOf(settings['my-ids']).includes(id);
}
