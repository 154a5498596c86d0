import { randomUUID } from 'node:crypto';
import { Assembler } from '../episode/assembler.ts';
import type { Entry } from '../episode/entry.ts';
import { RUNNER } from '../episode/episode.ts';
import type { Scope } from '../library/for-agents/scope.ts';
import type { RunReport } from '../library/runs/api.ts';
import { timestamp, transact } from '../library/workspace.ts';
import { saveEpisodes } from '../store/episodes.ts';
import { replaceUses } from '../store/uses.ts';
import type { Run } from './context.ts';

/** Keeps a run as an episode that its skills guided, unless the project is excluded. */
export async function saveRun(
  run: Run,
  scope: Scope,
  request: string,
  report: RunReport,
): Promise<void> {
  if (scope.project.excluded) return;
  const { workspace, skills, journal, cwd: folder } = run;
  const session = randomUUID();
  const at = timestamp(workspace);
  const entries: Entry[] = [
    {
      kind: 'request',
      key: session,
      session,
      start: 'typed',
      text: request,
      at,
      workplace: { folder },
    },
    ...[...skills.keys()].map((skill): Entry => ({ kind: 'offer', skill })),
    ...journal.entries,
    { kind: 'reply', text: report.output },
    // To have finished is not yet to have been accepted.
    ...(report.status === 'failed' ? [{ kind: 'verdict', success: false } as const] : []),
    { kind: 'end' },
  ];
  const assembler = new Assembler(RUNNER);
  for (const entry of entries) assembler.add(entry);
  const [episode] = assembler.take();
  if (!episode) return;

  const use = { loaded: true, followed: report.status === 'done', outcome: episode.outcome };
  const uses = [...skills.values()].map(({ id, version }) => ({
    skill: id,
    version,
    episode: episode.id,
    at,
    use,
  }));
  await transact(workspace, async (inside) => {
    await scope.settle(inside);
    await saveEpisodes(inside.store, [{ episode, project: scope.project.id }], at);
    await replaceUses(inside.store, [episode.id], uses);
  });
}
