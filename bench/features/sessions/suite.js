import { setTimeout as sleep } from 'node:timers/promises';
import { plainCall } from '../interfaces.js';
import { settingOf } from './setting.js';

/** Long enough for the service to learn from a conversation, which it does after its answer. */
const SERVICE_REST_MS = 1500;

/** The first call in a library's process loads modules, and is not the one that is timed. */
const warm = (call) => {
  const warmed = new WeakSet();
  return async (it) => {
    if (!warmed.has(it)) await call(it);
    warmed.add(it);
    return call(it);
  };
};

const after = (change, call) => (it) => {
  it[change]();
  return call(it);
};

const learnByCommand = (it) => it.cli('learn');
const learnByLibrary = (it) => it.library('learn');

async function recordAndLearn(it) {
  const costs = [
    await it.asCustomer('record', await it.newConversation()),
    await it.asCustomer('learn'),
  ];
  return { ms: costs[0].ms + costs[1].ms, cpuMs: costs[0].cpuMs + costs[1].cpuMs };
}

async function recordByService(it) {
  const cost = await it.service('POST /conversations', await it.newConversation());
  await sleep(SERVICE_REST_MS);
  return cost;
}

// What erases comes last.
const FEATURES = {
  'first learn': {
    'command line': (it) => it.firstLearn,
    'floor: parsing': (it) => it.floor('../../parse-only.js'),
  },
  'learn, nothing new': {
    'command line': learnByCommand,
    library: learnByLibrary,
    'floor: stat of each file': (it) => it.floor('walk-only.js'),
  },
  'learn a new session': {
    'command line': after('newSession', learnByCommand),
    library: warm(after('newSession', learnByLibrary)),
    'background run': (it) => it.inBackground(it.newSession),
  },
  'learn one more turn': {
    'command line': after('grownSession', learnByCommand),
    'background run': (it) => it.inBackground(it.grownSession),
  },
  'end of a turn': { hook: (it) => it.endTurn(it.grownSession()) },
  prompt: { hook: (it) => it.hook('UserPromptSubmit', { prompt: 'commit and push' }) },
  search: { MCP: (it) => it.mcp('search_skills', { query: 'commit and push' }) },
  list: plainCall('list', '/skills'),
  show: {
    'command line': (it) => it.cli('show', it.name),
    library: (it) => it.library('show', it.name),
    dashboard: (it) => it.dashboard(`GET /skills/${it.name}/background`),
  },
  review: plainCall('review', '/review'),
  tidy: plainCall('tidy'),
  stats: plainCall('stats', '/savings'),
  'home page': { dashboard: (it) => it.dashboard('GET /overview') },
  profile: { 'command line': (it) => it.cli('profile') },
  tick: { 'command line': (it) => it.cli('tick') },
  doctor: { 'command line': (it) => it.doctor() },
  'teach from the last work': {
    'command line': (it) => it.cli('teach', '--last', '--name', 'taught', '--yes', 'tidy up'),
    MCP: (it) => it.mcp('teach_skill', { text: 'tidy up', last: true }),
  },
  'record and learn': { library: warm(recordAndLearn) },
  record: { service: warm(recordByService) },
  'export all data': {
    library: (it) => it.library('exportAll'),
    service: once((it) => it.service('GET /me/data')),
  },
  'forget a session': {
    'command line': (it) => it.cli('forget', '--session', it.lastSession(), '--yes'),
  },
  'forget a project': {
    'command line': once((it) => it.cli('forget', '--project', it.project, '--yes')),
  },
  'retention erases all': { 'command line': once((it) => it.learnInTenYears()) },
};

/** For what cannot be done a second time, or not within a minute. */
function once(call) {
  const costs = new WeakMap();
  return (it) => {
    if (!costs.has(it)) costs.set(it, call(it));
    return costs.get(it);
  };
}

const rows = Object.entries(FEATURES).flatMap(([feature, faces]) =>
  Object.entries(faces).map(([face, time]) => ({ feature, interface: face, time })),
);

/** What looks at every project's skills. All the rows would take minutes more. */
const BY_PROJECTS = /^(first learn|learn|review|forget a session)/;
const STAYS_OPEN = /library|dashboard/;
const spreadRows = rows.filter(
  (it) => BY_PROJECTS.test(it.feature) && !STAYS_OPEN.test(it.interface),
);

const suiteOf = (projects, sizes, rows) => ({
  unit: `sessions in ${projects} projects`,
  sizes,
  open: (options) => settingOf({ ...options, projects }),
  rows,
});

export const sessions = [suiteOf(3, [100, 10_000], rows), suiteOf(300, [10_000], spreadRows)];
