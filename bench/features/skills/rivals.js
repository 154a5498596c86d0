// The npm tools that also list and read skills, on the same folders.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { timeNode } from '../../process.js';

// Later releases of `skills` need Node 22.
const PACKAGES = 'openskills@1.5.0 skills@1.5.18';
const SCRIPTS = { openskills: 'openskills/dist/cli.js', skills: 'skills/bin/cli.mjs' };

/** They find these skills where Claude Code keeps them, in a home of their own. */
export function rivalsOn(folder, skills) {
  const home = join(folder, 'rivals');
  if (!existsSync(home)) {
    mkdirSync(join(home, '.claude'), { recursive: true });
    symlinkSync(skills, join(home, '.claude/skills'), 'junction');
    execSync(`npm install --ignore-scripts --prefix . ${PACKAGES}`, { cwd: home, stdio: 'pipe' });
  }
  const env = { HOME: home, USERPROFILE: home, TMPDIR: home, DISABLE_TELEMETRY: '1' };
  return (tool, ...args) =>
    timeNode([join(home, 'node_modules', SCRIPTS[tool]), ...args], { env, cwd: folder });
}
