import type { SkillFile } from '../skill/skill.ts';
import { insert, type Store } from './store.ts';
import { flag } from './tables.ts';
import { toFile } from './versions.ts';

/** Names a skill's files as the team had them, or as they were sent to it. */
export interface TemplateKey {
  skill: string;
  digest: string;
  /** Where they lie in the team's repository. */
  source: string;
  /** The skill's last version at that time. */
  version: number;
}

export function saveTemplate(store: Store, key: TemplateKey, files: SkillFile[]): Promise<void> {
  const rows = files.map(({ path, content, executable }) => ({
    ...key,
    path,
    content,
    executable: flag(executable),
  }));
  return insert(store, 'templates', rows);
}

const NO_FILE = { path: '', content: Buffer.alloc(0) };

/** For a skill that starts anew: where it lies in the team's repository, without its old text. */
export function saveTemplateKey(store: Store, key: Omit<TemplateKey, 'version'>): Promise<void> {
  return saveTemplate(store, { ...key, version: 0 }, [NO_FILE]);
}

/** Oldest first. */
export function loadTemplateKeys({ db, owner }: Store): Promise<TemplateKey[]> {
  return db
    .selectFrom('templates')
    .select(['skill', 'digest', 'source', 'version'])
    .distinct()
    .where('owner', '=', owner)
    .orderBy('version')
    .execute();
}

export async function loadTemplate({ db, owner }: Store, { skill, digest }: TemplateKey) {
  const rows = await db
    .selectFrom('templates')
    .selectAll()
    .where(({ and }) => and({ owner, skill, digest }))
    .where('path', '!=', NO_FILE.path)
    .execute();
  return rows.map(toFile);
}

export async function moveTemplates({ db, owner }: Store, from: string, to: string): Promise<void> {
  await db
    .updateTable('templates')
    .set({ source: to })
    .where(({ and }) => and({ owner, source: from }))
    .execute();
}

export async function eraseEarlierTemplates({ db, owner }: Store, key: TemplateKey): Promise<void> {
  await db
    .deleteFrom('templates')
    .where(({ and }) => and({ owner, skill: key.skill }))
    .where('version', '<', key.version)
    .execute();
}
