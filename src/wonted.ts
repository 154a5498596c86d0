import { workersTester } from './jobs/gating.ts';
import { openJobs } from './jobs/jobs.ts';
import type { Wonted } from './library/api.ts';
import { addressConfigOf, configOf } from './library/config.ts';
import { absoluteEntry } from './library/learning/exclusion.ts';
import type { MoveReport } from './library/moving/api.ts';
import type { RepairReport } from './library/repair/api.ts';
import { refuseLost } from './library/repair/lost.ts';
import { databaseUrl, readSettings } from './library/settings.ts';
import { NO_TESTER } from './library/testing/no-tester.ts';
import { tokensOf } from './library/tokens/tokens.ts';
import {
  LOCAL_OWNER,
  ownerWorkspace,
  sqliteFile,
  TEAM_OWNER,
  userWorkspace,
  type Workspace,
} from './library/workspace.ts';
import { commitCounter } from './store/database.ts';
import { openSqlite } from './store/sqlite.ts';
import { checkedHome, checkOpenOptions } from './wonted/arguments/home.ts';
import { learnCalls, setupCalls, teamCalls } from './wonted/local-calls.ts';
import { libraryOf, userLibrary } from './wonted/owner-calls.ts';
import { type OpenOptions, placesOf } from './wonted/places.ts';

export type { OpenOptions };

/** Opens a home, and creates it if it is not there. */
export async function open(options: OpenOptions = {}): Promise<Wonted> {
  checkOpenOptions('open', options);
  const places = placesOf(options);
  const { home, userHome, env } = places;
  const url = databaseUrl(home, env);
  if (!url) refuseLost(home);
  const db = await openDatabase(home, url);
  const workspace: Workspace = { ...places, store: { db, owner: LOCAL_OWNER } };
  const { jobs, queue, close: closeJobs } = openJobs(workspace, url);
  if (options.testsRun === 'workers') workspace.tester = (signal) => workersTester(queue, signal);
  if (options.testsRun === 'nowhere') workspace.tester = () => NO_TESTER;

  const exclusions = () =>
    readSettings(home).exclude.map((entry) => absoluteEntry(entry, userHome));
  const stopWatching = url
    ? (await import('./library/publishing/watch.ts')).watchErasures(workspace)
    : undefined;
  const close = async () => {
    await stopWatching?.();
    await closeJobs().finally(() => db.destroy());
  };
  const { learn, catchUp } = learnCalls(workspace);
  const library = libraryOf(workspace, learn, exclusions);
  return checkedHome({
    ...library,
    curator: {
      ...library.curator,
      async train(source, options) {
        const { trainWith } = await import('./jobs/rollouts.ts');
        return trainWith(jobs.areShared ? queue : undefined, workspace, source, options);
      },
      runs: async () => (await import('./curator/training/runs.ts')).listRuns(workspace),
    },
    catchUp,
    home,
    jobs,
    team: teamCalls(workspace),
    config: configOf(workspace),
    tokens: tokensOf(workspace),
    ...setupCalls(workspace),
    async tick() {
      const { runDue } = await import('./run/unattended.ts');
      const { tick } = await import('./library/offers/tick.ts');
      return tick(workspace, () => runDue(workspace, exclusions()));
    },
    eval: async (...args) =>
      (await import('./agent/eval/evaluate.ts')).evaluate(workspace, ...args),
    checkSuite: async (...args) => (await import('./agent/eval/check.ts')).checkSuite(env, ...args),
    revision: () => commitCounter(db),
    forUser: (id) => userLibrary(userWorkspace(workspace, id)),
    forTeam: () => userLibrary(ownerWorkspace(workspace, TEAM_OWNER)),
    async forConversation(options) {
      const theirs = userWorkspace(workspace, options.user);
      const { conversationSkills } = await import('./agent/middleware/conversation.ts');
      return conversationSkills(theirs, userLibrary(theirs), options);
    },
    close,
    [Symbol.asyncDispose]: close,
  });
}

/** Copies a home's SQLite database into an empty PostgreSQL one, by default the one that is set. */
export async function move(options: OpenOptions & { url?: string } = {}): Promise<MoveReport> {
  checkOpenOptions('move', options);
  const places = placesOf(options);
  const url = options.url ?? databaseUrl(places.home, places.env);
  return (await import('./library/moving/move.ts')).move(places, url);
}

/** Saves what can be read of a damaged SQLite database, and builds the home's files anew. */
export async function repair(options: OpenOptions = {}): Promise<RepairReport> {
  checkOpenOptions('repair', options);
  const places = placesOf(options);
  const url = databaseUrl(places.home, places.env);
  const { repairDatabase, repairFiles } = await import('./library/repair/repair.ts');
  const saved = url ? undefined : await repairDatabase(places.home, places.now());
  await using db = await openDatabase(places.home, url);
  const local = { ...places, store: { db, owner: LOCAL_OWNER } };
  return { incomplete: [], ...saved, lostSkills: await repairFiles(local, saved?.setAside) };
}

export const databaseConfig = () => addressConfigOf(placesOf({}));

async function openDatabase(home: string, url: string) {
  if (url) return (await import('./store/postgres.ts')).openPostgres(url);
  return openSqlite(sqliteFile(home));
}
