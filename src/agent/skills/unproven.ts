import { join } from 'node:path';
import { replaceFile } from '../../store/replace-file.ts';
import { textAt } from '../../text/file.ts';

/** A skill whose latest writes the gate did not admit. */
export interface Unproven {
  name: string;
  description: string;
  failures: number;
}

/** They are kept in a file, so that resuming starts no count afresh. */
const pathIn = (sessionFolder: string) => join(sessionFolder, 'unproven.json');

export function readUnproven(sessionFolder: string): Unproven[] {
  return JSON.parse(textAt(pathIn(sessionFolder)) || '[]');
}

export function saveUnproven(sessionFolder: string, skills: Unproven[]): void {
  replaceFile(pathIn(sessionFolder), JSON.stringify(skills));
}
