// The features that change nothing. Each is given the setting, and one of its skills.
import { join } from 'node:path';
import { plainCall } from '../interfaces.js';

/** A quick answer that lacks the skill would be no result. */
async function naming(name, timing) {
  const cost = await timing;
  const text = cost.stdout ?? (cost.answer.result ? JSON.stringify(cost.answer) : cost.answer);
  if (!text.includes(name)) throw new Error(`The answer lacks ${name}: ${text.slice(0, 500)}`);
  return cost;
}

/** The hook is silent where recall is unsure, so then another skill is asked for. */
async function offering(it, { name, request }, tries = 5) {
  const cost = await it.hook('UserPromptSubmit', { prompt: request });
  if (cost.stdout === '' && tries > 1) return offering(it, it.some(), tries - 1);
  return naming(name, cost);
}

export const reading = {
  list: {
    'command line': (it, { name }) => naming(name, it.cli('list')),
    '`openskills list`': (it, { name }) => naming(name, it.rival('openskills', 'list')),
    // It exits before a pipe has taken a long list, so only the start can be checked.
    '`skills list`': (it) =>
      naming('.claude/skills/', it.rival('skills', 'list', '--global', '--agent', 'claude-code')),
    library: (it) => it.library('list'),
    dashboard: (it, { name }) => naming(name, it.dashboard('GET /skills')),
    service: (it, { name }) => naming(name, it.service('GET /skills')),
  },
  show: {
    'command line': (it, { name }) => naming(name, it.cli('show', name)),
    '`openskills read`': (it, { name }) => naming(name, it.rival('openskills', 'read', name)),
    '`skills use`': (it, { name }) =>
      naming(name, it.rival('skills', 'use', join(it.skills, name))),
    library: (it, { name }) => it.library('show', name),
    MCP: (it, { name }) => it.mcp('read_skill', { name }),
    dashboard: (it, { name }) => it.dashboard(`GET /skills/${name}`),
    service: (it, { name }) => it.service(`GET /skills/${name}`),
  },
  recall: {
    'command line': (it, { name, request }) => naming(name, it.cli('recall', request)),
    hook: offering,
    library: (it, { request }) => it.library('recall', request),
    MCP: (it, { name, request }) => naming(name, it.mcp('search_skills', { query: request })),
    dashboard: (it, { name, request }) =>
      naming(name, it.dashboard('POST /recall/trial', { request })),
    service: (it, { name, request }) => naming(name, it.service('POST /recall', { request })),
  },
  'start of a session': {
    hook: (it) => it.hook('SessionStart', { source: 'startup' }),
    MCP: (it) => it.mcpStart(),
  },
  'end of a turn': { hook: (it) => it.stopHook() },
  search: {
    library: (it, { name }) => it.library('search', { text: name.split('-')[0] }),
    dashboard: (it, { name }) => it.dashboard(`GET /search?text=${name.split('-')[0]}`),
  },
  'search by health': { dashboard: (it) => it.dashboard('GET /search?health=good') },
  log: {
    'command line': (it, { name }) => it.cli('log', name),
    library: (it, { name }) => it.library('log', name),
    dashboard: (it, { name }) => it.dashboard(`GET /skills/${name}/versions`),
    service: (it, { name }) => it.service(`GET /team/skills/${name}/versions`),
  },
  background: { dashboard: (it, { name }) => it.dashboard(`GET /skills/${name}/background`) },
  'graph of one': {
    'command line': (it, { name }) => it.cli('show', name, '--graph'),
    library: (it, { name }) => it.library('graph', name),
  },
  'graph of all': { dashboard: (it) => it.dashboard('GET /graph') },
  export: {
    'command line': (it, { name }) => it.cli('export', name, '--out', it.emptyFolder()),
    library: (it, { name }) => it.library('export', name, { out: it.emptyFolder() }),
  },
  review: { ...plainCall('review', '/review'), service: (it) => it.service('GET /team/proposals') },
  stats: plainCall('stats'),
  overview: { dashboard: (it) => it.dashboard('GET /overview') },
  savings: { dashboard: (it) => it.dashboard('GET /savings') },
  offers: { dashboard: (it) => it.dashboard('GET /offers') },
  profile: { 'command line': (it) => it.cli('profile') },
  tick: plainCall('tick'),
  tidy: { 'command line': (it) => it.cli('tidy') },
  doctor: { 'command line': (it) => it.doctor() },
};
