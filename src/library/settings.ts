import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isObject } from '../hosts/json.ts';
import { withoutPassword } from '../store/database-url.ts';
import { saveJson } from '../store/json-file.ts';
import type { Environment } from '../text/environment.ts';
import { messageOf, WontedError } from '../text/error.ts';
import { expandHome, readText } from '../text/file.ts';
import type { Setting } from './api.ts';
import {
  type AllSettings,
  DEFINITIONS,
  RETENTION,
  SETTING_KEYS,
  type Settings,
} from './setting-definitions.ts';

export function readSettings(home: string, env: Environment = {}): Settings {
  const { [RETENTION]: _, ...ofHome } = DEFINITIONS;
  const fallbacks = Object.entries(ofHome).map(([key, { fallback }]) => [key, fallback]);
  return { ...Object.fromEntries(fallbacks), ...readFile(home), ...readVariables(env) };
}

/** The file that a setting names, if any. By hand it may be written with `~`, or from the home. */
export function fileSetting(
  { folder, userHome }: { folder: string; userHome: string },
  key: 'calendar' | 'mcp-servers',
): string {
  const path = readSettings(folder)[key];
  return path && resolve(folder, expandHome(path, userHome));
}

/** Empty where the record is in SQLite. It may hold a password. */
export function databaseUrl(home: string, { WONTED_DATABASE_URL }: Environment): string {
  const given = readVariables({ WONTED_DATABASE_URL })['database-url'];
  return given ?? readFile(home)['database-url'] ?? '';
}

/** A setting as it may be shown. `retentionDays` is what the database holds. */
export function getSetting(home: string, name: string, env: Environment, retentionDays?: number) {
  const setting = settingOf({ ...readFile(home), [RETENTION]: retentionDays }, knownKey(name), env);
  if (setting.key !== 'database-url' || setting.isDefault) return setting;
  return { ...setting, value: withoutPassword(String(setting.value)) };
}

function settingOf(saved: Partial<AllSettings>, key: keyof AllSettings, env: Environment): Setting {
  const { about, fallback, variable } = DEFINITIONS[key];
  const given = readVariables(env)[key];
  if (given !== undefined) return { key, value: given, isDefault: false, variable, about };
  const value = saved[key];
  return { key, value: value ?? fallback, isDefault: value === undefined, about };
}

/** The change that sets a key to a value as it is typed, or without one to its default. */
export function parseSetting(name: string, text?: string): Partial<AllSettings> {
  const key = knownKey(name);
  return { [key]: text === undefined ? undefined : valid(key, DEFINITIONS[key].fromText(text)) };
}

export function writeSettings(home: string, changes: Partial<Settings>): void {
  saveJson(fileIn(home), { ...readFile(home), ...changes });
}

/** Adds entries to the `exclude` setting, and returns all of it. */
export function addExclusions(home: string, entries: string[]): string[] {
  const before = readSettings(home).exclude;
  const exclude = [...new Set([...before, ...entries.filter((entry) => entry !== '')])];
  if (exclude.some((entry) => !before.includes(entry))) writeSettings(home, { exclude });
  return exclude;
}

const fileIn = (home: string) => join(home, 'config.json');

/** A file that cannot be understood stops the work: it may be meant to exclude a project. */
function readFile(home: string): Partial<Settings> {
  const path = fileIn(home);
  if (!existsSync(path)) return {};
  try {
    const saved: unknown = JSON.parse(readText(path));
    if (!isObject(saved)) throw new Error('it must be a JSON object');
    const entries = Object.entries(saved);
    return Object.fromEntries(entries.map(([key, value]) => [key, valid(fileKey(key), value)]));
  } catch (cause) {
    // Node quotes the text around a fault of JSON, and a password may stand there.
    const fault = messageOf(cause).replace(/, (?:\.{3})?".* is not valid JSON$/s, '');
    throw new WontedError('bad-setting', `Cannot use ${path}: ${fault}`);
  }
}

function readVariables(env: Environment): Partial<AllSettings> {
  const given = Object.entries(DEFINITIONS).flatMap(([key, definition]) => {
    const { variable, fromText, isValid, expects } = definition;
    const text = variable && env[variable];
    if (!text) return [];
    if (isValid(fromText(text))) return [[key, fromText(text)]];
    throw new WontedError('bad-setting', `${variable} must be ${expects}.`);
  });
  return Object.fromEntries(given);
}

function fileKey(name: string): keyof AllSettings {
  if (name !== RETENTION) return knownKey(name);
  throw new Error(`${name} is kept in the database. Take it out, and use: wonted config ${name} N`);
}

function knownKey(name: string): keyof AllSettings {
  if (SETTING_KEYS.includes(name)) return name as keyof AllSettings;
  const message = `There is no setting ${JSON.stringify(name)}. Use ${SETTING_KEYS.join(' or ')}.`;
  throw new WontedError('bad-setting', message);
}

function valid(key: keyof AllSettings, value: unknown): unknown {
  if (DEFINITIONS[key].isValid(value)) return value;
  throw new WontedError('bad-setting', `${key} must be ${DEFINITIONS[key].expects}.`);
}
