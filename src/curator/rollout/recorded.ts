import type { Problem } from '../../library/reports.ts';
import { badInput, type WontedError } from '../../text/error.ts';
import { groupBy } from '../../text/tally.ts';
import type { Judgement } from '../case.ts';
import { type Recording, readMessageLog } from './message-log.ts';
import { withCopiesJoined } from './similar.ts';
import { agrees, planAmong, toolsOf } from './tool-sequence.ts';
import type { Executor, Task } from './types.ts';

/** A recording, with the tools that an attempt at its request is held against. */
interface Scorable extends Recording {
  standard: string[];
}

/**
 * Works a message log with no model: it calls the tools of the top skill's steps, and succeeds if
 * they agree with the recording. That has no results to show, so the curator sees the recording.
 */
export function recordedExecutor(path: string): Executor {
  const { recordings, problems } = readMessageLog(path);
  const scorable = new Map(scorableAmong(recordings).map((it) => [String(it.line), it]));
  const skipped = [...problems, ...leftOut(path, recordings.length - scorable.size)];
  if (scorable.size === 0) throw noTasks(path, skipped);

  return {
    tasks: withCopiesJoined([...scorable.values()].map(taskOf)),
    skipped,
    async work({ id }, _library, recalled) {
      const recording = scorable.get(id);
      if (!recording) throw new Error(`Line ${id} of ${path} is no task.`);
      const { episode, success, standard } = recording;
      return {
        success: agrees(planAmong(recalled), standard),
        shown: { episode, judgement: judgementOf(success) },
      };
    },
  };
}

/** A failed recording is no standard. It stays a task where the same request once went well. */
function scorableAmong(recordings: Recording[]): Scorable[] {
  const sound = recordings.filter(({ success }) => success !== false);
  const byRequest = groupBy(sound, ({ episode }) => episode.request);
  return recordings.flatMap((recording) => {
    const { success, episode } = recording;
    const example = success === false ? byRequest.get(episode.request)?.[0] : recording;
    const standard = example ? toolsOf(example.episode) : [];
    return standard.length > 0 ? { ...recording, standard } : [];
  });
}

function taskOf({ line, episode, label, group, standard }: Scorable): Task {
  const original = group === undefined ? `line ${line}` : `group ${group}`;
  return {
    id: String(line),
    request: episode.request,
    label,
    original,
    difficulty: standard.length,
  };
}

function judgementOf(success: boolean | undefined): Judgement {
  if (success === undefined) return { reason: 'The log gives no outcome.', by: 'nobody' };
  return {
    success,
    reason: `The log says that it ${success ? 'succeeded' : 'failed'}.`,
    by: 'verifier',
  };
}

function leftOut(path: string, recordings: number): Problem[] {
  const cause = `recordings that failed or called no tool, and so set no standard: ${recordings}`;
  return recordings > 0 ? [{ path, cause }] : [];
}

function noTasks(path: string, [first]: Problem[]): WontedError {
  const place = first?.line ? `line ${first.line}: ` : '';
  const detail = first ? ` (${place}${first.cause})` : '';
  return badInput(`${path} holds no task${detail}.`);
}
