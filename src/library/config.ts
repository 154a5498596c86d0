import { resolve } from 'node:path';
import { loadRetention, saveRetention } from '../store/retention.ts';
import { WontedError } from '../text/error.ts';
import { readBytes, unreadable } from '../text/file.ts';
import { LIMITS } from '../text/limits.ts';
import type { Config } from './api.ts';
import { findSkill } from './find.ts';
import { absoluteEntry, updateProjects } from './learning/exclusion.ts';
import { embedSkills } from './meaning/embedder.ts';
import { prepareLexicon } from './meaning/lexicon.ts';
import { publishPending } from './publishing/sync.ts';
import { RETENTION, SETTING_KEYS } from './setting-definitions.ts';
import { getSetting, parseSetting, readSettings, writeSettings } from './settings.ts';
import { transact, type Workspace } from './workspace.ts';

/** The settings of a home, whose own owner has this workspace. A change takes effect at once. */
export function configOf(workspace: Workspace): Config {
  const { home, userHome, env } = workspace;
  const absolute = (entries: string[]) => entries.map((entry) => absoluteEntry(entry, userHome));

  function readableFile(typed: string, limit: number): string {
    const path = resolve(absoluteEntry(typed, userHome));
    try {
      readBytes(path, limit);
    } catch (cause) {
      throw unreadable(path, cause);
    }
    return path;
  }

  const get = async (key: string) =>
    getSetting(home, key, env, await loadRetention(workspace.store.db));

  async function change(key: string, text?: string) {
    const { [RETENTION]: days, ...changes } = parseSetting(key, text);
    if (key === RETENTION) {
      await transact(workspace, ({ store }) => saveRetention(store.db, days));
      return get(key);
    }
    for (const name of changes.experiment ?? []) await findSkill(workspace, name);
    changes.exclude &&= absolute(changes.exclude);
    changes.calendar &&= readableFile(changes.calendar, LIMITS.calendar);
    changes['mcp-servers'] &&= readableFile(changes['mcp-servers'], LIMITS.hostConfig);
    await transact(workspace, async (inside) => {
      writeSettings(home, changes);
      const exclude = absolute(readSettings(home).exclude);
      await updateProjects(inside, exclude);
      const claimed = changes['my-ids'];
      if (claimed) await (await import('./learning/import.ts')).claimWork(inside, claimed, exclude);
    });
    await publishPending(workspace);
    if (key === 'embedder') await startEmbedder(workspace);
    await (await import('./offers/agenda.ts')).publishAgenda(workspace);
    return get(key);
  }

  return {
    list: () => Promise.all(SETTING_KEYS.map(get)),
    get,
    set: change,
    unset: (key) => change(key),
  };
}

/** Opens no database, so that the address of one that is out of reach can be put right. */
export function addressConfigOf({
  home,
  env,
}: Pick<Workspace, 'home' | 'env'>): Omit<Config, 'list'> {
  const get = async () => getSetting(home, 'database-url', env);
  async function change(text?: string) {
    writeSettings(home, parseSetting('database-url', text));
    return get();
  }
  return { get, set: (_, text) => change(text), unset: () => change() };
}

async function startEmbedder(workspace: Workspace): Promise<void> {
  const [missing] = await prepareLexicon(workspace);
  if (missing) throw new WontedError('no-download', `Saved, but Wonted ${missing.cause}.`);
  const [failed] = await embedSkills(workspace, 'patiently');
  if (failed) throw new WontedError('model-failed', `Saved, but Wonted ${failed.cause}`);
}
