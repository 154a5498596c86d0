import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { AGENDA, readAgenda } from '../../recall/context-files.ts';
import type { IndexEntry } from '../../recall/entry.ts';
import type { Layer } from '../../recall/indexing/layer.ts';
import { BadIndexError, hiddenIn, withIndex } from '../../recall/indexing/layer-file.ts';
import { withFolder } from '../../store/own-files.ts';
import { replaceFile } from '../../store/replace-file.ts';
import { ifWritable } from '../../text/error.ts';
import { contentId } from '../../text/hash.ts';
import { fileSetting, readSettings } from '../settings.ts';
import { indexFolder, type Workspace } from '../workspace.ts';

/** Brings the published times up to date. It is cheap when nothing that they rest on has changed. */
export async function publishAgenda(workspace: Workspace): Promise<void> {
  const indexDir = indexFolder(workspace);
  const calendar = fileSetting(workspace, 'calendar');
  const settings = { ...readSettings(workspace.folder), calendar };
  const { 'time-zone': timeZone, 'quiet-hours': quietHours } = settings;
  const timed = timedEntries(indexDir);
  if (!timed) return;
  const path = join(indexDir, AGENDA);
  if (timed.length === 0 && !timeZone) return rmSync(path, { force: true });

  const now = workspace.now();
  const skills = timed.map(({ id, skill, schedule, occasions }) => [
    id,
    skill.name,
    schedule,
    occasions,
  ]);
  const saved = calendar && statSync(calendar, { throwIfNoEntry: false })?.mtimeMs;
  const today = [now.toDateString(), now.getTimezoneOffset()];
  const basis = contentId(JSON.stringify([skills, timeZone, quietHours, calendar, saved, today]));
  if (readAgenda(indexDir)?.basis === basis) return;

  const { comingTimes } = await import('./coming-times.ts');
  const agenda = { basis, ...(await comingTimes(timed, settings, now)) };
  // It is due each day, and must not keep a home that cannot be written from being read.
  ifWritable(() => replaceFile(withFolder(path), JSON.stringify(agenda)));
}

/** The active skills of every project that have times. Nothing if there is no sound index. */
export function timedEntries(indexDir: string): IndexEntry[] | undefined {
  try {
    return withIndex(indexDir, (index) =>
      index.flatMap((layer, level) =>
        timedIn(layer)
          .filter((number) => !hiddenIn(index, level).includes(number))
          .map(layer.entry),
      ),
    );
  } catch (error) {
    if (error instanceof BadIndexError) return undefined;
    throw error;
  }
}

const timedIn = (layer: Pick<Layer, 'cues'>) =>
  layer.cues().flatMap(({ isTimed, number }) => (isTimed ? number : []));
