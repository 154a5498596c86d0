import type { TrainingSettings } from '../../library/api/training.ts';
import { badInput } from '../../text/error.ts';
import { contentId } from '../../text/hash.ts';
import { groupsOf, type Split, splitTasks } from '../rollout/groups.ts';
import type { Group } from '../rollout/types.ts';
import type { Source } from './source.ts';

/** Which groups a run trains on at each step, and which it holds out. */
export interface Course {
  split: Split;
  heldOut: Group[];
  /** The training tasks, dealt once. */
  firstRound: Group[];
  /** The groups of a GRPO step, counted from 0. Each round through the tasks is dealt anew. */
  groupsAt(index: number): Group[];
}

const HELD_OUT_SHARE = 0.3;

/** It follows from the tasks and the settings alone. */
export function courseOf({ path, executor }: Source, settings: TrainingSettings): Course {
  const { groupSize: size, batch, seed } = settings;
  const split = splitTasks(executor.tasks, { heldOut: HELD_OUT_SHARE, seed });
  const heldOut = groupsOf(split.heldOut, { size, seed }).slice(0, settings.heldOut);
  const firstRound = groupsOf(split.training, { size, seed });
  if (heldOut.length === 0 || firstRound.length === 0) {
    const need = 'too few are related to make a group to train on and another to hold out';
    throw badInput(`Of the ${executor.tasks.length} tasks in ${path}, ${need}.`);
  }

  const dealt = [...firstRound];
  function groupsAt(index: number): Group[] {
    while (dealt.length < (index + 1) * batch) {
      const round = groupsOf(split.training, { size, seed: seedOf(seed, dealt.length) });
      for (const group of round.length > 0 ? round : firstRound) dealt.push(group);
    }
    return dealt.slice(index * batch, (index + 1) * batch);
  }
  return { split, heldOut, firstRound, groupsAt };
}

/** Another seed for each place in a run. */
export const seedOf = (...place: number[]) =>
  Number.parseInt(contentId(...place.map(String)).slice(0, 7), 16);
