import { readAsSaved } from '../../text/file.ts';
import { LIMITS } from '../../text/limits.ts';
import { isTaken } from '../disk.ts';

/** A host's config as it was saved, if there is one. */
export function readConfig(path: string): string | undefined {
  return isTaken(path) ? readAsSaved(path, LIMITS.hostConfig) : undefined;
}
