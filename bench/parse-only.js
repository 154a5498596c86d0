// The floor for reading a history: parse every line, and keep nothing.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = process.argv[2];
const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.jsonl'));

for (const file of files) {
  for (const line of readFileSync(join(folder, file), 'utf8').split('\n')) {
    try {
      if (line) JSON.parse(line);
    } catch {
      // A real history may end in half a line.
    }
  }
}
