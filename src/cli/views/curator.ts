import type {
  BatchReport,
  CallReport,
  Contest,
  CurationReport,
  Polishing,
} from '../../library/api/curator.ts';
import type { Section } from '../output.ts';
import { accent, faint, paragraph, paragraphs, section, strong } from './layout.ts';
import { count, hint } from './words.ts';

const ACTIONS = {
  skill_insert: 'Write',
  skill_update: 'Change',
  skill_delete: 'Archive',
};
const OUTCOMES = {
  applied: 'done',
  held: 'waits for review',
  refused: 'refused',
  invalid: 'invalid',
};

export function view({ dryRun, batches, polished, left }: CurationReport): Section[] {
  if (batches.length + polished.length === 0) {
    return [['No related episodes wait for the curator, and no mined skill for a polish.']];
  }
  const later = left > 0 ? hint(`Batches left for a later run: ${left}`) : [];
  if (dryRun) {
    const skills = polished.map(({ skill }) => `  ${strong(skill)}`);
    return [
      section('Would be curated', paragraphs(batches.map(titleOf))),
      section('Would be polished', skills),
      [...hint('Nothing was sent. To do it: wonted curator run'), ...later],
    ];
  }
  const isAsking =
    batches.flatMap(({ calls }) => calls).some(waits) || polished.some(({ isHeld }) => isHeld);
  return [
    ...batches.map(batchLines),
    ...polished.map(polishLines),
    [...later, ...(isAsking ? hint('To decide: wonted review') : [])],
  ];
}

const waits = ({ version, reasons }: CallReport) => version !== undefined && reasons.length > 0;

function titleOf({ project, topic, episodes }: BatchReport): string {
  const size = count(episodes.length, 'episode') + (project ? ` in ${project}` : '');
  return `${strong(topic)}  ${faint(size)}`;
}

function batchLines(batch: BatchReport): string[] {
  const { calls, contest, error } = batch;
  return [
    ...paragraph(titleOf(batch)),
    ...(contest ? paragraph(contestText(contest), 1) : []),
    ...(error ? paragraph(error, 1) : calls.flatMap(callLines)),
  ];
}

function callLines(report: CallReport): string[] {
  const { call, outcome, skill, reasons } = report;
  if (call === 'no_change') return paragraph('Nothing to change.', 1);
  const subject = call === 'invalid' ? 'A line' : `${ACTIONS[call]} ${accent(skill ?? 'a skill')}`;
  const isPartly = outcome === 'applied' && waits(report);
  const result = isPartly ? 'its steps are in use, and its wording waits' : OUTCOMES[outcome];
  return [...paragraph(`${subject}: ${result}`, 1), ...paragraphs(reasons, 2)];
}

function contestText({ episodes, unchanged, curations, kept }: Contest): string {
  const scores = curations.map(({ score, doesHarm }, at) => {
    const harm = doesHarm ? ' (does harm)' : '';
    return score.toFixed(2) + (at === kept ? ' (kept)' : harm);
  });
  const trials = count(episodes, 'held-out episode');
  return `On ${trials}: ${scores.join(', ')}, against ${unchanged.toFixed(2)} with no change.`;
}

function polishLines({ skill, isHeld, dropped, error }: Polishing): string[] {
  const result = isHeld ? 'New wording waits for review.' : 'Nothing to change.';
  return [
    ...paragraph(`${strong(skill)}  ${faint('its wording')}`),
    ...paragraph(error ?? result, 1),
    ...dropped.flatMap(({ text, reason }) => paragraph(`Left out "${text}": ${reason}`, 2)),
  ];
}
