import { groupByEach, maxBy, unique } from '../../text/tally.ts';
import type { Prompt } from '../training/trainer.ts';
import { callsFor, routinesIn, ruleCurator } from './baselines.ts';
import { withEmptyLibrary } from './libraries.ts';
import { type RolloutContext, rollOut } from './rollouts.ts';
import { agreementOf, planOf, toolsOf } from './tool-sequence.ts';
import type { Attempt, Curator, Executor, Group, Task } from './types.ts';

export type Demonstration = Prompt & { answer: string };

/**
 * What the miner decides at each turn of these groups. One group is too short for it, so it mines
 * them all first. Give it only training groups.
 */
export async function demonstrations(
  context: RolloutContext,
  groups: Group[],
): Promise<Demonstration[]> {
  const attempts = await workOnce(context, unique(groups.flat()));
  const executor: Executor = {
    ...context.executor,
    work: async (task, ...rest) => attempts.get(task) ?? context.executor.work(task, ...rest),
  };
  const teacher = teacherFrom([...attempts.values()]);
  const unjudged = { ...context, executor, judge: undefined };
  const rollouts = await rollOut(unjudged, groups, teacher, { rollouts: 1 });
  return rollouts
    .flatMap(({ curations }) => curations)
    .filter(({ calls }) => calls.applied === calls.made)
    .map(({ prompt, reply }) => ({ ...prompt, answer: reply.text }));
}

function workOnce(
  { user, executor, signal }: RolloutContext,
  tasks: Task[],
): Promise<Map<Task, Attempt>> {
  return withEmptyLibrary(user, async (library) => {
    const attempts = new Map<Task, Attempt>();
    for (const task of tasks) {
      signal?.throwIfAborted();
      attempts.set(task, await executor.work(task, library, []));
    }
    return attempts;
  });
}

/** Keeps the routine that the last episode is evidence for. It goes by what the prompt shows. */
function teacherFrom(attempts: Attempt[]): Curator {
  const routines = routinesIn(attempts.map(({ shown }) => shown.episode));
  const byEpisode = groupByEach(routines, ({ evidence }) => evidence.episodes);
  return ruleCurator(({ cases, skills }) =>
    cases.slice(-1).flatMap((last) => {
      const routine = maxBy(byEpisode.get(last.episode.id) ?? [], ({ content }) =>
        agreementOf(planOf(content.procedure.steps), toolsOf(last.episode)),
      );
      const shown = skills.filter(({ name }) => last.recalled.some((it) => it.name === name));
      return routine ? callsFor(routine, [last], shown) : [];
    }),
  );
}
