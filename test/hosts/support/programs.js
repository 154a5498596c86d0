import { join } from 'node:path';

const LINUX = `linux-${process.arch}`;

/** The packages of each host, and the words that start it, as paths in its folder. */
export const PROGRAMS = {
  'claude-code': {
    npm: ['@anthropic-ai/claude-code@2.1.358'],
    start: [`node_modules/@anthropic-ai/claude-code-${LINUX}/claude`],
  },
  codex: {
    npm: ['@openai/codex@0.177.4'],
    start: ['node_modules/.bin/codex'],
  },
  'gemini-cli': {
    npm: ['@google/gemini-cli@0.72.0'],
    start: ['node_modules/.bin/gemini'],
  },
  opencode: {
    npm: ['opencode-ai@1.19.5'],
    start: [`node_modules/opencode-${LINUX}/bin/opencode`],
  },
  pi: {
    npm: ['@earendil-works/pi-coding-agent@1.11.0', `node-${LINUX}@24.24.0`],
    start: [`node_modules/node-${LINUX}/bin/node`, 'node_modules/.bin/pi'],
  },
  hermes: {
    pip: ['hermes-agent[mcp]==0.19.0'],
    start: ['bin/hermes'],
  },
};

/** The hosts to install and test: those that `HOSTS` names, or all. */
export const CHOSEN = process.env.HOSTS?.split(',') ?? Object.keys(PROGRAMS);

for (const name of CHOSEN) {
  if (name in PROGRAMS) continue;
  throw new Error(`HOSTS names "${name}". The hosts are ${Object.keys(PROGRAMS).join(', ')}.`);
}

export const folderOf = (name) => join(import.meta.dirname, '../../../.hosts', name);

export const commandOf = (name) => PROGRAMS[name].start.map((path) => join(folderOf(name), path));
