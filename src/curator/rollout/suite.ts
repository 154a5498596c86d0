import { usesOf } from '../../agent/episodes.ts';
import { type Attempt, attempt } from '../../agent/eval/attempt.ts';
import { type Bench, hiding, openBench } from '../../agent/eval/bench.ts';
import { runnablePart } from '../../agent/eval/check.ts';
import { digestOf, readSuite, requireTasks, type Suite } from '../../agent/eval/suite.ts';
import { assemble } from '../../episode/assembler.ts';
import type { Entry } from '../../episode/entry.ts';
import { AGENT, type Episode } from '../../episode/episode.ts';
import { objectOf } from '../../hosts/json.ts';
import type { TaskEvent } from '../../library/api/agent.ts';
import type { Workspace } from '../../library/workspace.ts';
import { badInput } from '../../text/error.ts';
import { contentId } from '../../text/hash.ts';
import type { Judgement } from '../case.ts';
import type { Executor, Task } from './types.ts';

/** All that another process needs to know to work a task. */
export interface SuiteTask {
  suite: string;
  /** Of the suite's files. */
  digest: string;
  model: string;
  task: Task;
}

interface Options {
  model?: string;
  signal?: AbortSignal;
}

/** Has the agent work a suite's tasks, each on a copy of the library. The verifier decides. */
export async function suiteExecutor(
  user: Workspace,
  name: string,
  options: Options = {},
): Promise<Executor> {
  const suite = readSuite(name);
  const bench = await benchFor(user, suite, options);
  const { tasks, skipped } = requireTasks(await runnablePart(bench, suite));
  return {
    tasks: tasks.map(taskOf),
    skipped,
    work: (task, library) => work(bench, suite, task, library.folder),
  };
}

/** Works a task that another process has handed over, with the library in this folder. */
export async function workSuiteTask(
  user: Workspace,
  { suite: name, digest, model, task }: SuiteTask,
  library: string,
  signal: AbortSignal,
) {
  const suite = readSuite(name);
  if (digestOf(suite) !== digest) {
    throw badInput(`A worker has other tasks in ${name} than you have.`);
  }
  return work(await benchFor(user, suite, { model, signal }), suite, task, library);
}

async function benchFor(user: Workspace, { folder }: Suite, options: Options): Promise<Bench> {
  return hiding([folder], await openBench(user, options));
}

async function work(bench: Bench, suite: Suite, task: Task, library: string) {
  const given = suite.tasks.find(({ id }) => id === task.id);
  if (!given) throw new Error(`${task.id} is no task of ${suite.folder}.`);
  const made = await attempt(bench, given, { library });
  const shown = { episode: episodeOf(task, made), judgement: judgementOf(made) };
  return { success: made.outcome.success, shown };
}

/** A suite's author has made its tasks differ, if only in their files, so none is a copy. */
function taskOf({ id, family, instruction }: Suite['tasks'][number]): Task {
  const request = instruction('.');
  const label = id === family ? undefined : family;
  return { id, request, label, original: id, difficulty: request.length };
}

function episodeOf({ id, request }: Task, { trajectory, outcome }: Attempt): Episode {
  const session = contentId(id);
  const [episode] = assemble(AGENT, [
    { kind: 'request', key: session, session, start: 'typed', text: request },
    ...trajectory.flatMap(entriesOf),
    { kind: 'verdict', success: outcome.success },
  ]);
  if (!episode) throw new Error(`${id} has no instruction.`);
  return episode;
}

function entriesOf(event: TaskEvent): Entry[] {
  switch (event.type) {
    case 'text':
      return [{ kind: 'reply', text: event.text }];
    case 'call':
      return [{ kind: 'call', id: event.id, uses: usesOf(event.tool, objectOf(event.input)) }];
    case 'result': {
      const { id, output, failed } = event;
      return [{ kind: 'result', id, output, status: failed ? 'failed' : 'ok' }];
    }
    default:
      return [];
  }
}

/** What the verifier printed is left out: it may give the answers away. */
function judgementOf({ outcome: { success, status } }: Attempt): Judgement {
  if (status !== 'done') return { success, reason: 'The agent did not finish.', by: 'verifier' };
  return { success, reason: `The task's check ${success ? 'passed' : 'failed'}.`, by: 'verifier' };
}
