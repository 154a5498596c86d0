import { curatesInBackground } from '../hook/settings.ts';
import { learnFromRecords } from '../library/learning/learn.ts';
import { ownersWithExpired } from '../library/learning/retention.ts';
import { embedSkills, providedEmbedder } from '../library/meaning/embedder.ts';
import { ownerWorkspace, type Workspace, withoutEmbedder } from '../library/workspace.ts';
import { otherOwnersUnmined } from '../store/unmined.ts';
import { DAY_MS } from '../text/local-time.ts';
import type { Queue, Request } from './queue.ts';
import type { Handler } from './worker.ts';

/** The wait lets one job take in a burst of records. */
export const learnRequest = (owner: string): Request => ({
  kind: 'learn',
  key: owner,
  delaySeconds: 1,
});

/** The jobs that are about owners. Each holds an owner's key, and finds its work in the store. */
export function learningHandlers(local: Workspace, queue: Queue) {
  /** Until midnight UTC. Requests merge while they wait, so such a job runs once a day. */
  const tonight = () => ({ delaySeconds: (DAY_MS - (local.now().getTime() % DAY_MS)) / 1000 });

  async function askToLearn(owners: string[]) {
    for (const owner of owners) await queue.add(learnRequest(owner));
    return {};
  }

  return {
    async learn({ key }) {
      const theirs = ownerWorkspace(local, key);
      const embedder = await providedEmbedder(theirs);
      // A provider that is slow or away must not hold up learning.
      const { problems } = await learnFromRecords(embedder ? withoutEmbedder(theirs) : theirs);
      if (await embedder?.backlog()) await queue.add({ kind: 'embed', key });
      if (curatesInBackground(local.home)) await queue.add({ kind: 'curate', key, ...tonight() });
      return { problems };
    },
    async embed({ key }) {
      const [problem] = await embedSkills(ownerWorkspace(local, key), 'patiently');
      if (problem) throw new Error(problem.cause);
      return {};
    },
    async curate({ key }) {
      const { runCurator } = await import('../curator/run.ts');
      const { batches } = await runCurator(ownerWorkspace(local, key));
      const cause = batches.find(({ error }) => error)?.error;
      if (cause) throw new Error(cause);
      return {};
    },
    /** An episode is marked as it is stored, so this finds each whose job was lost. */
    async sweep() {
      await queue.add({ kind: 'expire', key: 'nightly', ...tonight() });
      return askToLearn(await otherOwnersUnmined(local.store));
    },
    /** Learning begins by erasing what has expired. */
    expire: async () => askToLearn(await ownersWithExpired(local)),
  } satisfies Record<string, Handler>;
}
