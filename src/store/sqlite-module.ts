import { createRequire } from 'node:module';
import Database from 'better-sqlite3';
import manifest from 'better-sqlite3/package.json' with { type: 'json' };
import { WontedError } from '../text/error.ts';

/** From its version 13 on, the module crashes a Node that lacks this version of Node-API. */
const NODE_API = 10;

let isLoaded = false;

/** Opens a file with SQLite. Its native module is the one part that a change of Node can break. */
export function connect(file: string | Buffer, options: Database.Options): Database.Database {
  if (!isLoaded) loadModule();
  isLoaded = true;
  return new Database(file, options);
}

function loadModule(): void {
  const problem = `Wonted's SQLite module is not built for Node ${process.version}.`;
  if (!manifest.version.startsWith('12.') && Number(process.versions.napi) < NODE_API) {
    const cure = 'Use Node 22.14 or later. Or, with Node 20, remove Wonted and install it again.';
    throw new WontedError('bad-database', `${problem} ${cure}`);
  }
  try {
    new Database(':memory:').close();
  } catch (cause) {
    const cure = `Run "npm rebuild better-sqlite3" in ${installFolder()}`;
    throw new WontedError('bad-database', `${problem} ${cure}`, { cause });
  }
}

function installFolder(): string {
  const path = createRequire(import.meta.url).resolve('better-sqlite3');
  return path.slice(0, path.lastIndexOf('node_modules'));
}
