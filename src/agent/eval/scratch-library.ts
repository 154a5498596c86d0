import { copyFileSync, existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { normalizePath } from '../../episode/paths.ts';
import { add } from '../../library/adding/add.ts';
import { learn } from '../../library/learning/learn.ts';
import { rebuildIndex } from '../../library/publishing/publish.ts';
import { writeSettings } from '../../library/settings.ts';
import { transact, type Workspace } from '../../library/workspace.ts';
import { loadProjects, saveProjects } from '../../store/projects.ts';
import { openSqlite } from '../../store/sqlite.ts';
import { badInput } from '../../text/error.ts';
import { DAY_MS } from '../../text/local-time.ts';

/**
 * Opens the library in a folder as a home of its own. All that it has of the user's
 * is their settings, without their MCP servers, and their count of today's tokens.
 */
export async function withLibrary<Result>(
  user: Workspace,
  { folder, daysAgo = 0 }: { folder: string; daysAgo?: number },
  work: (library: Workspace) => Promise<Result>,
): Promise<Result> {
  const settings = join(user.home, 'config.json');
  if (existsSync(settings)) copyFileSync(settings, join(folder, 'config.json'));
  writeSettings(folder, { 'mcp-servers': undefined, exclude: undefined });

  const db = await openSqlite(join(folder, 'wonted.db'));
  const store = { db, owner: user.store.owner };
  const now = () => new Date(user.now().getTime() - daysAgo * DAY_MS);
  try {
    return await work({ ...user, store, now, meter: user, folder, home: folder });
  } finally {
    await db.destroy();
  }
}

/** Skills stay in their project, and each attempt has a new folder, so the project moves there. */
export function moveProjectTo(library: Workspace, cwd: string): Promise<void> {
  return transact(library, async (inside) => {
    const place = { name: basename(cwd), folders: [normalizePath(cwd)], remotes: [] };
    const projects = await loadProjects(inside.store);
    const moved = projects.map((project) => ({ ...project, ...place }));
    await saveProjects(inside.store, moved);
    await rebuildIndex(inside);
  });
}

export async function addGiven(library: Workspace, folder: string): Promise<void> {
  const [problem] = (await add(library, [folder])).problems;
  if (!problem) return;
  throw badInput(`Cannot give the skill ${problem.path}: ${problem.cause}`);
}

/** Mines the agent's own episodes, and looks in no host's folders. */
export async function learnFromWork(library: Workspace): Promise<void> {
  await learn(library, { folders: [], exclude: () => [] });
}
