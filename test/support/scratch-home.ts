import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

// Wonted reads agents' history and edits their settings, so no test may see the real ones.
const root = realpathSync(mkdtempSync(join(tmpdir(), 'wonted-test-')));
const AGENT_VARIABLE = /^(CLAUDE|ANTHROPIC|CODEX|OPENAI|HERMES|GEMINI|PI_|XDG_|WONTED_)/;

for (const name of Object.keys(process.env)) {
  if (AGENT_VARIABLE.test(name)) delete process.env[name];
}
process.env.HOME = process.env.USERPROFILE = mkdtempSync(join(root, 'home-'));
process.env.TMPDIR = root;

fc.configureGlobal({ seed: 1 });
afterAll(() => rmSync(root, { recursive: true, force: true }));
