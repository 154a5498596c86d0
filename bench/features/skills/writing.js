// The features that change the library. What a row does before its last call is not timed.

import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const TESTED = { 'tests/test_idle.sh': 'true\n' };
const RUNNABLE = { 'wonted.yaml': 'description: Says the day.\nsteps:\n  - output: "{{today}}"\n' };

const lessonOf = ({ request, description }) => `When I say "${request}", ${description}`;
const fieldsOf = ({ name, description, instructions }) => ({ name, description, instructions });

async function addFresh(it, files) {
  const folder = it.freshFolder(files);
  await it.library('add', [folder]);
  return basename(folder);
}

async function addTwoVersions(it) {
  const folder = it.freshFolder();
  await it.library('add', [folder]);
  writeFileSync(join(folder, 'more.md'), 'A second version.\n');
  await it.library('add', [folder]);
  return basename(folder);
}

async function archiveFresh(it) {
  const name = await addFresh(it);
  await it.library('archive', name);
  return name;
}

/** A call that takes only the name of a skill, which `prepare` adds. */
const onFresh = (call, prepare) => ({
  'command line': async (it) => it.cli(call, await prepare(it)),
  library: async (it) => it.library(call, await prepare(it)),
  dashboard: async (it) => it.dashboard(`POST /skills/${await prepare(it)}/${call}`),
});

export const writing = {
  'add one more': {
    'command line': (it) => it.cli('add', it.freshFolder()),
    library: (it) => it.library('add', [it.freshFolder()]),
    MCP: (it) => it.mcp('create_skill', fieldsOf(it.fresh())),
    service: (it) => it.service('POST /team/proposals', fieldsOf(it.fresh())),
  },
  update: {
    async MCP(it, { instructions }) {
      const change = { based_on: 1, reason: 'Clearer', instructions };
      return it.mcp('update_skill', { name: await addFresh(it), ...change });
    },
    async dashboard(it, { instructions }) {
      const name = await addFresh(it);
      const text = `---\nname: ${name}\ndescription: Edited.\n---\n${instructions}\n`;
      return it.dashboard(`POST /skills/${name}/edits`, { basedOn: 1, text });
    },
  },
  teach: {
    'command line': (it) => it.cli('teach', lessonOf(it.fresh()), '--yes'),
    library: (it) => it.library('teach', lessonOf(it.fresh()), { confirm: true }),
    MCP: (it) => it.mcp('teach_skill', { text: lessonOf(it.fresh()) }),
    dashboard: (it) => it.dashboard('POST /lessons', { text: lessonOf(it.fresh()) }),
    service: (it) => it.service('POST /lessons', { text: lessonOf(it.fresh()) }),
  },
  feedback: {
    'command line': (it, { name, request }) =>
      it.cli('feedback', name, 'accept', '--request', request),
    library: (it, { name, request }) => it.library('feedback', name, 'accept', { request }),
    MCP: (it, { name, request }) => it.mcp('give_feedback', { name, verdict: 'accept', request }),
    dashboard: (it, { name, request }) =>
      it.dashboard(`POST /skills/${name}/feedback`, { verdict: 'accept', request }),
    service: (it, { name, request }) =>
      it.service(`POST /skills/${name}/feedback`, { verdict: 'accept', request }),
  },
  note: {
    'command line': (it, { name }) => it.cli('note', name, it.fresh().request),
    library: (it, { name }) => it.library('note', name, it.fresh().request),
    MCP: (it, { name }) => it.mcp('add_note', { name, text: it.fresh().request }),
    dashboard: (it, { name }) =>
      it.dashboard(`POST /skills/${name}/notes`, { text: it.fresh().request }),
    service: (it, { name }) =>
      it.service(`POST /skills/${name}/notes`, { text: it.fresh().request }),
  },
  pin: onFresh('pin', addFresh),
  archive: onFresh('archive', addFresh),
  restore: onFresh('restore', archiveFresh),
  undo: onFresh('undo', addTwoVersions),
  test: onFresh('test', (it) => addFresh(it, TESTED)),
  run: { 'command line': async (it) => it.cli('run', await addFresh(it, RUNNABLE), '--yes') },
  'learn, with nothing new': {
    'command line': async (it) => it.cli('learn', await it.learned()),
    library: async (it) => it.library('learn', { paths: [await it.learned()] }),
  },
  'team sync, of 10 skills': {
    async 'command line'(it) {
      await it.joined();
      return it.cli('team', 'sync');
    },
  },
  install: {
    'command line'(it) {
      const cost = it.cli('install', '--host', 'claude-code', '--yes');
      it.cli('uninstall', '--yes');
      return cost;
    },
  },
  'feedback, once installed': {
    'command line'(it, { name }) {
      it.cli('install', '--host', 'claude-code', '--yes');
      const cost = it.cli('feedback', name, 'accept');
      it.cli('uninstall', '--yes');
      return cost;
    },
  },
  'forget a session': {
    async 'command line'(it) {
      const { name: id, request } = it.fresh();
      const messages = [
        { role: 'user', content: request },
        { role: 'assistant', content: 'Done.' },
      ];
      await it.library('record', { id, messages });
      return it.cli('forget', '--session', id, '--yes');
    },
  },
};
