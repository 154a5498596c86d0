import { randomUUID } from 'node:crypto';
import { assemble } from '../episode/assembler.ts';
import type { Entry } from '../episode/entry.ts';
import { RUNNER } from '../episode/episode.ts';
import type { RunReport } from '../library/api/run.ts';
import type { Scope } from '../library/for-agents/scope.ts';
import { timestamp, transact, type Workspace } from '../library/workspace.ts';
import { saveEpisodes } from '../store/episodes.ts';
import type { StoredSkill } from '../store/skills.ts';
import { replaceUses } from '../store/uses.ts';
import { isSecretName } from '../text/redact.ts';

export interface Asked {
  request: string;
  /** The parameters by name. */
  values?: Record<string, unknown>;
}

/** What a run did, and with which skills. */
interface Work extends Asked, Pick<RunReport, 'status' | 'output'> {
  folder: string;
  skills: StoredSkill[];
  entries: Entry[];
}

/** Keeps a run as an episode that its skills guided, unless the project is excluded. */
export async function saveRun(workspace: Workspace, scope: Scope, work: Work): Promise<void> {
  if (scope.project.excluded) return;
  const { request, folder, skills, status, output, values = {} } = work;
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
    ...skills.map(({ name }): Entry => ({ kind: 'offer', skill: name })),
    ...secretsAmong(values),
    ...work.entries,
    { kind: 'reply', text: output },
  ];
  // To have finished is not yet to have been accepted.
  if (status === 'failed') entries.push({ kind: 'verdict', success: false });
  const [episode] = assemble(RUNNER, entries);
  if (!episode) return;

  const use = { loaded: true, followed: status === 'done', outcome: episode.outcome };
  const uses = skills.map(({ id, version }) => ({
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

/** In a step's command, the value of a parameter like `password` has lost its name. */
function secretsAmong(values: Record<string, unknown>): Entry[] {
  return Object.entries(values)
    .filter(([name]) => isSecretName(name))
    .map(([, value]) => ({ kind: 'secret', value: String(value) }));
}
