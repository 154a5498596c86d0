import { readdirSync, readFileSync } from 'node:fs';

/** The command line of each running process whose environment has this `NAME=value`. */
export function processesWith(variable) {
  return readdirSync('/proc')
    .filter((id) => wordsOf(id, 'environ').includes(variable))
    .map((id) => wordsOf(id, 'cmdline').join(' '));
}

function wordsOf(id, file) {
  try {
    return readFileSync(`/proc/${id}/${file}`, 'utf8').split('\0');
  } catch {
    // It is no process, someone else's, or has just ended.
    return [];
  }
}
