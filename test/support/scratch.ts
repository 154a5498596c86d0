import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A new empty folder, which is removed when the test file ends. */
export const scratch = () => mkdtempSync(join(tmpdir(), 'scratch-'));
