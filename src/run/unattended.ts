import { join } from 'node:path';
import { claimOffer } from '../hook/timely.ts';
import { scopeAt } from '../library/for-agents/scope.ts';
import type { UnattendedRun } from '../library/reports.ts';
import { indexFolder, timestamp, transact, type Workspace } from '../library/workspace.ts';
import { isWithin, readAgenda } from '../recall/context-files.ts';
import { withFolder } from '../store/own-files.ts';
import { loadPermits, savePermit } from '../store/permits.ts';
import { replaceFile } from '../store/replace-file.ts';
import { loadSkills, type StoredSkill } from '../store/skills.ts';
import { messageOf } from '../text/error.ts';
import { CLOCK_JUMP_MS } from '../text/local-time.ts';
import { redact } from '../text/redact.ts';
import type { Schedule } from './schedule.ts';

const TIME_LIMIT_MS = 30 * 60_000;
/** A run that is silent for this long has not just been slow to stop. */
const LOST_AFTER_MS = TIME_LIMIT_MS + 5 * 60_000;

/**
 * Runs the skills that are approved for it and whose time has come. A time is claimed before its
 * run begins, so that nothing is sent twice: a run that a crash cut short is named, not repeated.
 */
export async function runDue(workspace: Workspace, exclusions: string[]): Promise<UnattendedRun[]> {
  const runs: UnattendedRun[] = [];
  for (const permit of await loadPermits(workspace.store, { kind: 'schedule' })) {
    const [skill] = await loadSkills(workspace.store, { id: permit.skill });
    if (skill?.state !== 'active') continue;
    const now = workspace.now().getTime();

    const isLost = ({ startedAt = now }: Schedule) => Math.abs(now - startedAt) > LOST_AFTER_MS;
    if (await update(workspace, permit.id, { startedAt: undefined }, isLost)) {
      const reason = 'its last run was cut short, and is not repeated';
      runs.push({ skill: skill.name, status: 'failed', reason });
    }

    const from = dueTime(workspace, skill, now);
    if (from === undefined) continue;
    // Nobody is to be asked about what runs by itself.
    claimOffer(workspace.folder, { id: skill.id, says: '', from, at: now });
    const isFree = ({ doneUntil, startedAt }: Schedule) =>
      (doneUntil < from || doneUntil > now + CLOCK_JUMP_MS) && startedAt === undefined;
    const schedule = await update(workspace, permit.id, { doneUntil: now, startedAt: now }, isFree);
    if (!schedule) continue;
    runs.push({ skill: skill.name, ...(await runOnce(workspace, exclusions, skill, schedule)) });
    await update(workspace, permit.id, { startedAt: undefined });
  }
  return runs;
}

/** Changes and returns a schedule, if it meets the condition. Two ticks take turns at this. */
function update(
  workspace: Workspace,
  id: string,
  change: Partial<Schedule>,
  condition?: (schedule: Schedule) => boolean,
): Promise<Schedule | undefined> {
  return transact(workspace, async ({ store }) => {
    const [permit] = await loadPermits<Schedule>(store, { id });
    if (!permit || (condition && !condition(permit.details))) return undefined;
    const details = { ...permit.details, ...change };
    await savePermit(store, { ...permit, details }, timestamp(workspace));
    return details;
  });
}

/** The start of the latest window that is open now. */
function dueTime(workspace: Workspace, { id }: StoredSkill, now: number): number | undefined {
  const appointments =
    readAgenda(indexFolder(workspace))?.skills.filter((it) => it.id === id) ?? [];
  const open = appointments.flatMap(({ spans }) => spans.filter((span) => isWithin(span, now)));
  return open.length > 0 ? Math.max(...open.map(([from]) => from)) : undefined;
}

async function runOnce(
  workspace: Workspace,
  exclusions: string[],
  { name }: StoredSkill,
  { digest, cwd, values, include, skip, path }: Schedule,
): Promise<Omit<UnattendedRun, 'skill'>> {
  const [{ load }, { runSkill }] = await Promise.all([import('./load.ts'), import('./run.ts')]);
  try {
    const loaded = await load(workspace, await scopeAt(workspace, cwd, exclusions), name);
    if (loaded.digest !== digest) {
      return {
        status: 'stopped',
        reason: 'it has changed since you approved it to run unattended',
      };
    }
    const asApproved = { ...workspace, env: { ...workspace.env, PATH: path } };
    const options = { cwd, values, include, skip, signal: AbortSignal.timeout(TIME_LIMIT_MS) };
    const { status, reason, output } = await runSkill(asApproved, exclusions, name, options);
    const draft = output ? saveOutput(workspace, name, output) : undefined;
    return { status, reason: reason && redact(reason), output: draft };
  } catch (error) {
    return { status: 'failed', reason: redact(messageOf(error)) };
  }
}

function saveOutput(workspace: Workspace, name: string, output: string): string {
  const time = timestamp(workspace).slice(0, 16).replace(':', '');
  const path = join(workspace.folder, 'drafts', `${name}-${time}.md`);
  replaceFile(withFolder(path), `${redact(output)}\n`);
  return path;
}
