import type { Estimate } from '../../library/api/eval.ts';
import type { Keeper, RewardEstimates, TrainingReport } from '../../library/api/training.ts';
import { commandText } from '../../skill/command-text.ts';
import type { Section } from '../output.ts';
import { fields, paragraph, section, table } from './layout.ts';
import { count, hint, percent, points, shortPath, signed } from './words.ts';

const NAMES: Record<Keeper, string> = {
  'no-skills': 'no skills',
  miner: 'the miner',
  untrained: 'untrained',
  'warm-start': 'after warm start',
  grpo: 'after GRPO',
};

export function view(report: TrainingReport): Section[] {
  const { base, tasks, groups, keepers, folder, curves, rollouts } = report;
  const rows = keepers.map((it) => [NAMES[it.keeper], ...levels(it)]);
  return [
    paragraph(
      `${base}, with ${count(tasks.training, 'task')} to train on. ` +
        `On ${count(groups, 'group')} of ${count(tasks.heldOut, 'held-out task')}:`,
    ),
    table([['library kept by', 'total reward', 'success', 'valid calls'], ...rows]),
    changesText(report),
    hint('Intervals are at 95%, and count the groups of one label once.'),
    fields([
      ['Run', shortPath(folder)],
      ['Curves', shortPath(curves)],
      ['Rollouts', rollouts && shortPath(rollouts)],
    ]),
    section("To make it the curator's model", servingText(report)),
  ];
}

function levels({ total, task, calls }: RewardEstimates): string[] {
  return [cell(total, rewardText), cell(task, percent), cell(calls, percent)];
}

function changesText({ changes }: TrainingReport): Section {
  const [first] = changes;
  if (!first) return [];
  const rows = changes.map(({ baseline, total, task }) => [
    NAMES[baseline],
    cell(total, signed(rewardText)),
    cell(task, signed(points)),
  ]);
  return section(
    `The gain ${NAMES[first.keeper]}`,
    table([['over', 'total reward', 'success, points'], ...rows]),
  );
}

function servingText({ adapter }: TrainingReport): string[] {
  const next =
    'That prints the `wonted config` commands, for model-url and curator-model, that set it.';
  return [`  ${commandText(['wonted', 'curator', 'serve', adapter])}`, ...paragraph(next, 1)];
}

function cell({ mean, interval }: Estimate, format: (value: number) => string): string {
  return interval ? `${format(mean)} (${interval.map(format).join(' to ')})` : format(mean);
}

const rewardText = (value: number) => value.toFixed(2);
