import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Workspace } from '../../library/workspace.ts';
import { estimateTokens } from '../../model/meter.ts';
import type { Model } from '../../model/model.ts';
import { count, slicesOf, sum } from '../../text/tally.ts';
import { applyCalls } from '../apply.ts';
import { readCalls } from '../calls.ts';
import type { Case } from '../case.ts';
import { judgeContent } from '../judge/content.ts';
import { curationPrompt } from '../prompt.ts';
import type { Prompt } from '../training/trainer.ts';
import { activeSkills, retrieve, withLibraries } from './libraries.ts';
import { advantagesOf, rewardOf } from './reward.ts';
import type {
  Curation,
  Curator,
  Executor,
  Group,
  KeptSkill,
  Reply,
  Rollout,
  Task,
  Turn,
} from './types.ts';

/** What all rollouts of a run share. */
export interface RolloutContext {
  /** Only its settings are read. */
  user: Workspace;
  executor: Executor;
  /** It marks the content. Without one, measures do. */
  judge?: Model;
  /** About how much of a task's work the curator is shown. */
  promptTokens?: number;
  /** How many tasks the executor may work at a time. The default is one. */
  atOnce?: number;
  signal?: AbortSignal;
}

/** A rollout under way. */
interface Underway<Written extends Reply> {
  group: Group;
  library: Workspace;
  skills: KeptSkill[];
  cases: Case[];
  successes: boolean[];
  curations: Curation<Written>[];
}

/** Each open library holds three files open, and some systems allow a process only 1024. */
const MOST_AT_ONCE = 256;

/** A policy sees nothing but the prompts. */
export function policyCurator<Written extends Reply>(
  policy: (prompts: Prompt[]) => Promise<Written[]>,
): Curator<Written> {
  return (turns) => policy(turns.map(({ prompt }) => prompt));
}

/** Works each group several times, each from an empty library. The result is in their order. */
export async function rollOut<Written extends Reply>(
  context: RolloutContext,
  groups: Group[],
  curator: Curator<Written>,
  { rollouts }: { rollouts: number },
): Promise<Rollout<Written>[]> {
  const wanted = groups.flatMap((group) => Array<Group>(rollouts).fill(group));
  const runs: Underway<Written>[] = [];
  for (const batch of slicesOf(wanted, MOST_AT_ONCE)) {
    runs.push(...(await inLockstep(context, batch, curator)));
  }
  const scored = runs.map(({ group, successes, curations }) => {
    return { group, successes, curations, reward: rewardOf(successes, curations) };
  });
  const advantages = slicesOf(scored, rollouts).flatMap((rivals) =>
    advantagesOf(rivals.map(({ reward }) => reward)),
  );
  return scored.map((rollout, at) => ({ ...rollout, advantage: advantages[at] ?? 0 }));
}

/** All work their next task, and then the curator takes all their turns as one batch. */
function inLockstep<Written extends Reply>(
  context: RolloutContext,
  groups: Group[],
  curator: Curator<Written>,
) {
  return withLibraries(context.user, groups, async (loans) => {
    const runs = loans.map(({ item: group, library }): Underway<Written> => {
      return { group, library, skills: [], cases: [], successes: [], curations: [] };
    });
    for (;;) {
      await workNextTasks(context, runs);
      // No task could gain from a curation after the last.
      const waiting = runs.filter(nextTaskOf).map((run) => ({ run, turn: turnOf(context, run) }));
      if (waiting.length === 0) return runs;

      const replies = await curator(waiting.map(({ turn }) => turn));
      for (const [at, { run, turn }] of waiting.entries()) {
        const reply = replies[at];
        if (!reply) throw new Error(`The curator answered ${at} of ${waiting.length} prompts.`);
        await curate(context, run, turn.prompt, reply);
      }
    }
  });
}

const nextTaskOf = ({ group, cases }: Underway<Reply>): Task | undefined => group[cases.length];

async function workNextTasks(context: RolloutContext, runs: Underway<Reply>[]): Promise<void> {
  const waiting = runs.values();
  const lanes = Array.from({ length: Math.min(context.atOnce ?? 1, runs.length) }, async () => {
    for (const run of waiting) await workNextTask(context, run);
  });
  // A failure closes the libraries, so all lanes must have ended before it is thrown.
  await Promise.allSettled(lanes);
  await Promise.all(lanes);
}

async function workNextTask(
  { executor, signal }: RolloutContext,
  run: Underway<Reply>,
): Promise<void> {
  const task = nextTaskOf(run);
  if (!task) return;
  // SQLite never yields to the event loop, so Ctrl-C would otherwise not be heard.
  await nextTurn();
  signal?.throwIfAborted();
  const recalled = await retrieve(run.library, run.skills, task.request);
  const { success, shown } = await executor.work(task, run.library, recalled);
  run.successes.push(success);
  run.cases = [...run.cases, { ...shown, recalled }];
}

function turnOf({ promptTokens }: RolloutContext, { cases, skills }: Underway<Reply>): Turn {
  return { prompt: curationPrompt(cases.slice(-1), [], promptTokens), cases, skills };
}

async function curate<Written extends Reply>(
  context: RolloutContext,
  run: Underway<Written>,
  prompt: Prompt,
  reply: Written,
): Promise<void> {
  const { library, cases } = run;
  const results = await applyCalls(library, cases, readCalls(reply.text), { skipReview: true });
  run.skills = await activeSkills(library);

  const applied = count(results, ({ outcome }) => outcome === 'applied');
  run.curations.push({
    prompt,
    reply,
    calls: { made: results.length, applied },
    // Of the whole library. To mark only what was written would pay for writing it again.
    content: (await judgeContent(run.skills, cases, { model: context.judge })).score,
    libraryTokens: sum(run.skills, (it) => estimateTokens(it.name + it.description + it.text)),
    promptTokens: estimateTokens(prompt.instructions + prompt.prompt),
  });
}
