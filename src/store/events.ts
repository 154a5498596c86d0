import type { TimeTrigger } from '../skill/procedure.ts';
import { insert, type Store, selectInBatches } from './store.ts';
import { parseStored } from './stored-json.ts';
import { UNNUMBERED } from './uses.ts';
import type { VersionKey } from './versions.ts';

/**
 * What the user said of a skill, a request's `match` with it as it slept, that the curator was
 * asked to `polish` it, or that it is to stay `apart` from another. Text is redacted.
 */
export interface SkillEvent {
  type:
    | 'accept'
    | 'reject'
    | 'correct'
    | 'approve'
    | 'dismiss'
    | 'restore'
    | 'match'
    | 'polish'
    | 'apart';
  details: {
    request?: string;
    before?: string;
    after?: string;
    /** Where a global skill was used, if in a project. */
    project?: string;
    /** Stands for the steps that the curator was shown, or the merge that was turned down. */
    basis?: string;
    /** What was approved or dismissed, where that was a learned time and not the skill. */
    time?: { says: string; weekday?: number; trigger: TimeTrigger };
  };
}

export type DatedEvent = SkillEvent & { at: string };

export async function addEvent(
  store: Store,
  skill: VersionKey,
  event: SkillEvent,
  now: string,
): Promise<void> {
  const last = await store.db
    .selectFrom('events')
    .select(({ fn }) => fn.max('sequence').as('sequence'))
    .where('owner', '=', store.owner)
    .where('skill', '=', skill.id)
    .executeTakeFirst();
  const sequence = (last?.sequence ?? 0) + 1;

  await insert(store, 'events', [
    {
      id: `${skill.id}:${sequence}`,
      skill: skill.id,
      version: skill.version,
      sequence,
      type: event.type,
      details: JSON.stringify(event.details),
      created_at: now,
    },
  ]);
}

/** The events of these skills by the skill's id, oldest first. */
export async function loadEvents(
  { db, owner }: Store,
  skills: string[],
): Promise<Map<string, DatedEvent[]>> {
  const rows = await selectInBatches(skills, (batch) =>
    db
      .selectFrom('events')
      .select(['skill', 'type', 'details', 'created_at'])
      .where('owner', '=', owner)
      .where('skill', 'in', batch)
      .where('sequence', '>', UNNUMBERED)
      .orderBy('skill')
      .orderBy('sequence'),
  );
  const events = new Map(skills.map((skill): [string, DatedEvent[]] => [skill, []]));
  for (const { skill, type, details, created_at: at } of rows) {
    events
      .get(skill)
      ?.push({ type: type as SkillEvent['type'], details: parseStored(details), at });
  }
  return events;
}

/** The versions of a skill that the user has said yes to. */
export async function approvedVersions({ db, owner }: Store, skill: string): Promise<number[]> {
  const rows = await db
    .selectFrom('events')
    .select('version')
    .where(({ and }) => and({ owner, skill, type: 'approve' }))
    .orderBy('sequence')
    .execute();
  return rows.map(({ version }) => version);
}

/** The `basis` of each merge that was turned down. */
export async function loadApart({ db, owner }: Store): Promise<Set<string>> {
  const rows = await db
    .selectFrom('events')
    .select('details')
    .where(({ and }) => and({ owner, type: 'apart' }))
    .execute();
  return new Set(rows.map(({ details }) => parseStored(details).basis));
}
