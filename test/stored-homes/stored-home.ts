import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { extract } from 'tar';
import { openHome } from '../support/library.ts';
import { scratch } from '../support/scratch.ts';

/** Where each stored home was made. */
export const MADE_IN = '/home/demo';
export const NOW = '2026-03-16T09:00:00Z';
export const CONFIG = { path: '.claude/settings.json', text: '{ "model": "small" }\n' };
export const CUSTOMER = 'customer-17';

/** One folder for each format, named for its last migration. */
export const FORMATS = readdirSync(import.meta.dirname, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

export const fileOf = (format, name) => join(import.meta.dirname, format, name);

/** A copy of the user's folder, with Wonted's home and the hosts in it. */
export function unpack(format) {
  const user = scratch();
  extract({ file: fileOf(format, 'home.tar.gz'), cwd: user, sync: true, preserveOwner: false });
  // Wonted writes to the paths in this file, so they must lead into the copy.
  const manifest = join(user, '.wonted/hosts/manifest.json');
  const escaped = JSON.stringify(user).slice(1, -1);
  writeFileSync(manifest, readFileSync(manifest, 'utf8').replaceAll(MADE_IN, escaped));
  return user;
}

export const openIn = (user) =>
  openHome({
    home: join(user, '.wonted'),
    env: { HOME: user, USERPROFILE: user, WONTED_NOW: NOW },
  });

const pick = (items, ...keys) =>
  items.map((item) => Object.fromEntries(keys.map((key) => [key, item[key]])));

/** What a user would miss, as the public calls give it. */
export async function contentsOf(wonted) {
  const sessions = [];
  for (const { id, task } of await wonted.sessions()) {
    sessions.push({ id, task, transcript: await wonted.transcript(id) });
  }
  const settings = (await wonted.config.list()).filter(({ isDefault }) => !isDefault);
  const contents = {
    own: await libraryOf(wonted),
    customer: await libraryOf(wonted.forUser(CUSTOMER)),
    profile: pick(await wonted.profile.list(), 'key', 'value', 'origin'),
    settings: pick(settings, 'key', 'value'),
    tokens: pick(await wonted.tokens.list(), 'id', 'name', 'role'),
    team: (await wonted.team.status()).url,
    sessions,
  };
  return JSON.parse(JSON.stringify(contents));
}

async function libraryOf(library) {
  const skills = [];
  for (const { name, kind, state, version, project } of await library.list()) {
    const { text, files, notes, pinned } = await library.show(name);
    const versions = pick(await library.log(name), 'version', 'origin', 'reason');
    const noted = notes.map((note) => note.text);
    skills.push({ name, kind, state, version, project, pinned, text, files, noted, versions });
  }
  const all = await library.exportAll();
  return {
    skills,
    requests: all.episodes.map(({ body }) => JSON.parse(body).request),
    events: all.events.map(({ type }) => type),
    permits: all.permits.map(({ kind }) => kind),
    lessons: all.lessons.map(({ text }) => text),
  };
}
