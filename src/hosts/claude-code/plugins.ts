import { join } from 'node:path';
import { textAt } from '../../text/file.ts';
import { objectOf, parseOrUndefined, stringOf } from '../json.ts';

/** The folders of the plugins that are installed for the user, or else for this project. */
export function pluginFolders(folder: string, project?: string): string[] {
  const { plugins } = objectIn(join(folder, 'plugins', 'installed_plugins.json'));
  if (!plugins) return [];
  const enabled = objectOf(objectIn(join(folder, 'settings.json')).enabledPlugins);
  return Object.entries(objectOf(plugins))
    .filter(([id]) => project !== undefined || enabled[id] !== false)
    .flatMap(([, installs]) => [installs].flat().map(objectOf))
    .filter(({ projectPath }) => projectPath === project)
    .flatMap(({ installPath }) => stringOf(installPath) || []);
}

const objectIn = (path: string) => objectOf(parseOrUndefined(textAt(path)));
