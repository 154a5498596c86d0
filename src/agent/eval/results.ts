import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readSavedJson, savedOrMade, saveJson } from '../../store/json-file.ts';
import { tryLock } from '../../store/lock.ts';
import { badInput, WontedError } from '../../text/error.ts';
import type { Attempt } from './attempt.ts';

/** All that must stay the same for attempts to be compared. */
export type Terms = Record<string, unknown>;

const [TERMS, LOCK] = ['terms.json', '.lock'];

/** Takes a folder for one run: an empty one, or one that a run on the same terms has left. */
export function lockResults(out: string, terms: Terms): () => void {
  mkdirSync(out, { recursive: true, mode: 0o700 });
  const path = join(out, TERMS);
  const earlier = readSavedJson<Terms>(path);
  if (earlier) requireSame(out, earlier, terms);
  else if (readdirSync(out).length === 0) saveJson(path, terms);
  else throw badInput(`${out} holds other files. Name a new folder.`);

  const release = tryLock(join(out, LOCK));
  if (!release) throw new WontedError('busy', `Another run is writing to ${out}.`);
  return release;
}

function requireSame(out: string, earlier: Terms, terms: Terms): void {
  const changed = Object.entries(terms).flatMap(([name, value]) =>
    JSON.stringify(earlier[name]) === JSON.stringify(value) ? [] : name,
  );
  if (changed.length === 0) return;
  const message = `The run in ${out} differs in its ${changed.join(' and ')}. Name a new folder.`;
  throw badInput(message);
}

/** The attempt that a folder holds. If it holds none that is whole, it is made now. */
export function storedOrNewAttempt(folder: string, make: () => Promise<Attempt>): Promise<Attempt> {
  return savedOrMade(join(folder, 'attempt.json'), () => {
    rmSync(folder, { recursive: true, force: true });
    return make();
  });
}
