import { resolve } from 'node:path';
import { isStyle } from '../../learn/profile/trait.ts';
import { loadTraits, saveTrait } from '../../store/profile.ts';
import { loadProjects } from '../../store/projects.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { markUnmined } from '../../store/unmined.ts';
import { badInput } from '../../text/error.ts';
import { visible } from '../../text/inert.ts';
import { oneLine } from '../../text/one-line.ts';
import { redact } from '../../text/redact.ts';
import { requireIncluded, type Scope, scopeAt } from '../for-agents/scope.ts';
import { rebuildIndex } from '../publishing/publish.ts';
import { timestamp, transact, type Workspace } from '../workspace.ts';
import type { Profile, ProfileEntry, ProfileOptions } from './api.ts';
import { type ProfileTrait, REMOVED, traitsIn } from './traits.ts';

const KEY = /^[\p{L}\d][\p{L}\d ._-]{0,63}$/u;
const LONGEST_VALUE = 300;

/** A project that is named by its id is stored already, and so needs no settling. */
type Place = Pick<Scope, 'project'> & Partial<Pick<Scope, 'settle'>>;

export function profileOf(workspace: Workspace, exclusions: () => string[]): Profile {
  async function projects() {
    const included = (await loadProjects(workspace.store)).filter(({ excluded }) => !excluded);
    return included.sort((a, b) => a.name.localeCompare(b.name));
  }

  async function scopeOf({ cwd, projectId }: ProfileOptions): Promise<Place | undefined> {
    if (cwd !== undefined) return scopeAt(workspace, resolve(cwd), exclusions());
    if (projectId === undefined) return undefined;
    const project = (await projects()).find(({ id }) => id === projectId);
    if (project) return { project };
    throw badInput(`No project has the id ${JSON.stringify(projectId)}.`);
  }

  async function list(options: ProfileOptions = {}): Promise<ProfileEntry[]> {
    const scope = await scopeOf(options);
    const names = new Map((await projects()).map(({ id, name }) => [id, name]));
    const traits = await loadTraits(workspace.store);
    const ownIn = (id: string) => traitsIn(traits, id).filter(({ project }) => project === id);
    const shown = scope
      ? traitsIn(traits, scope.project.excluded ? NO_PROJECT : scope.project.id)
      : [NO_PROJECT, ...names.keys()].flatMap(ownIn);
    return shown.map((trait) => entryOf(trait, names.get(trait.project)));
  }

  async function save(
    trait: Pick<ProfileTrait, 'key' | 'value'>,
    origin: string,
    options: ProfileOptions,
  ) {
    const scope = await scopeOf(options);
    if (scope) requireIncluded(scope);
    const project = scope?.project.id ?? NO_PROJECT;
    const row = { ...trait, project, episodes: [], updated_at: timestamp(workspace) };
    await transact(workspace, async (inside) => {
      await scope?.settle?.(inside);
      await saveTrait(inside.store, { ...row, origin });
      // Skills carry the style, so the next `learn` writes them anew.
      const all = [NO_PROJECT, ...(await loadProjects(inside.store)).map(({ id }) => id)];
      if (isStyle(trait)) await markUnmined(inside.store, scope ? [project] : all);
      await rebuildIndex(inside);
    });
    return entryOf({ ...row, origin: 'stated' }, scope?.project.name);
  }

  return {
    list,
    projects: async () => (await projects()).map(({ id, name }) => ({ id, name })),
    set: async (key, value, options = {}) => save(checked(key, value), 'stated', options),
    async unset(typed, options = {}) {
      const key = keyOf(typed);
      const entries = (await list(options)).filter((entry) => entry.key === key);
      const isHere = (options.cwd ?? options.projectId) !== undefined;
      const removed = entries.filter((it) => it.origin !== 'stated' || isHere === !!it.project);
      if (removed.length === 0) throw badInput(whyNotRemoved(key, entries));
      await save({ key, value: '' }, REMOVED, options);
      return removed;
    },
  };
}

function whyNotRemoved(key: string, [entry]: ProfileEntry[]): string {
  if (!entry) return `The profile has no ${JSON.stringify(key)}.`;
  return `${JSON.stringify(key)} was set for ${entry.project ?? 'every project'}; unset it there.`;
}

function keyOf(typed: string): string {
  const key = typed.trim().toLowerCase();
  if (KEY.test(key)) return key;
  const message = 'A key is up to 64 letters, digits, dots and hyphens, like recipient.reports.';
  throw badInput(message);
}

function checked(typedKey: string, typed: string): Pick<ProfileTrait, 'key' | 'value'> {
  const key = keyOf(typedKey);
  const value = oneLine(visible(typed));
  if (value === '' || value.length > LONGEST_VALUE) {
    throw badInput(`A value is a text of 1 to ${LONGEST_VALUE} characters.`);
  }
  if (redact(`${key}=${value}`) !== `${key}=${value}`) {
    throw badInput('That looks like a secret, and agents read the profile.');
  }
  return { key, value };
}

function entryOf(trait: ProfileTrait, project: string | undefined): ProfileEntry {
  const { key, value, origin, episodes, updated_at: updatedAt } = trait;
  const kind = isStyle(trait) ? 'style' : 'fact';
  const place = project && { project, projectId: trait.project };
  return { key, value, kind, origin, episodes, ...place, updatedAt };
}
