import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { copyDatabase, requireEmpty } from '../../store/copy.ts';
import { isDatabaseUrl, withoutPassword } from '../../store/database-url.ts';
import { openPostgres } from '../../store/postgres.ts';
import { loadSkills, ownersOfSkills } from '../../store/skills.ts';
import { openSqlite } from '../../store/sqlite.ts';
import { badInput } from '../../text/error.ts';
import { adoptEdits } from '../publishing/sync.ts';
import type { Problem } from '../reports.ts';
import { LOCAL_OWNER, ownerWorkspace, sqliteFile, type Workspace } from '../workspace.ts';
import type { MoveReport } from './api.ts';

const NOT_IN_DATABASE = {
  'config.json': 'The settings, but for retention-days. Give each machine a copy',
  'team.json': "Your team's address. Join it again on each other machine",
  hook: 'What the hooks have left for the next learn',
  hosts: 'The list of what was put into your agents',
  drafts: 'What unattended runs wrote',
  sessions: "The agent's sessions. Their episodes were copied",
  lessons: 'What the agent remembers',
  users: "The agent's sessions and lessons for an application's users, if they have any",
  evals: 'The results of eval',
  training: 'Training runs and their adapters',
};

export async function move(places: Omit<Workspace, 'store'>, url: string): Promise<MoveReport> {
  const { home } = places;
  const from = sqliteFile(home);
  if (!isDatabaseUrl(url)) {
    const message = 'Give an address like postgres://user@host/name, or set WONTED_DATABASE_URL.';
    throw badInput(message);
  }
  if (!existsSync(from)) throw badInput(`There is no ${from} to move.`);

  await using target = await openPostgres(url);
  await requireEmpty(target);
  await using db = await openSqlite(from);
  const problems = await adoptAllEdits({ ...places, store: { db, owner: LOCAL_OWNER } });
  const rows = await copyDatabase(db, target);
  const stays = Object.entries(NOT_IN_DATABASE)
    .filter(([path]) => existsSync(join(home, path)))
    .map(([path, holds]) => ({ path, holds }));
  return { from, to: withoutPassword(url), rows, stays, problems };
}

async function adoptAllEdits(local: Workspace): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const owner of await ownersOfSkills(local.store.db)) {
    const theirs = owner === LOCAL_OWNER ? local : ownerWorkspace(local, owner);
    problems.push(...(await adoptEdits(theirs, await loadSkills(theirs.store))));
  }
  return problems;
}
