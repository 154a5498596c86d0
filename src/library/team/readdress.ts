import { normalizeRemote } from '../../episode/paths.ts';
import { skillsFrom } from '../../store/skill-subsets.ts';
import { saveSkills } from '../../store/skills.ts';
import { loadTemplateKeys, moveTemplates, type TemplateKey } from '../../store/templates.ts';
import { transact, type Workspace } from '../workspace.ts';
import { partsOf, sourceAt } from './layout.ts';
import type { Template } from './templates.ts';

/**
 * Ties skills that came from this repository under another URL to this one. That URL spells the
 * same remote, or else the skill lies here in the same folder, with files that it has had before.
 */
export function readdress(workspace: Workspace, url: string, templates: Template[]): Promise<void> {
  const remote = normalizeRemote(url);
  const digests = new Map(templates.map(({ source, digest }) => [source, digest]));

  function sourceHere({ source, digest }: TemplateKey): string | undefined {
    const former = partsOf(source);
    const here = sourceAt(url, former.folder);
    const isSameRemote = remote !== undefined && normalizeRemote(former.url) === remote;
    return isSameRemote || digests.get(here) === digest ? here : undefined;
  }

  return transact(workspace, async ({ store }) => {
    const keys = await loadTemplateKeys(store);
    const taken = new Set(keys.map(({ source }) => source));
    for (const key of keys) {
      const source = sourceHere(key);
      if (!source || taken.has(source)) continue;
      taken.add(source);
      await moveTemplates(store, key.source, source);
      const moved = (await skillsFrom(store, [key])).map((skill) => ({
        ...skill,
        source,
        published: false,
      }));
      await saveSkills(store, moved);
    }
  });
}
