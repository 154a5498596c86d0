// The floor for noticing what has changed in a history: the size and time of every file.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const folder = process.argv[2];
for (const name of readdirSync(folder, { recursive: true })) statSync(join(folder, name));
