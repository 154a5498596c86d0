import type {
  Arrival,
  SharePlan,
  ShareReport,
  SyncReport,
  TeamChange,
  TeamSkill,
  TeamStatus,
} from '../../library/team/api.ts';
import type { Section } from '../output.ts';
import { accent, faint, fields, paragraph, paragraphs, section, table } from './layout.ts';
import { count, hint } from './words.ts';

const HEADINGS: Record<TeamChange['change'], string> = {
  added: 'Added',
  renamed: 'Renamed',
  updated: 'Updated',
  archived: 'Archived, because the team removed them',
  kept: 'Removed by the team, and kept for your changes',
  differs: 'Changed by the team. These files are yours, so apply the diff yourself',
  held: 'Waiting for review',
};

const STANDINGS: Record<TeamSkill['standing'], string> = {
  following: 'up to date',
  held: 'waits for review',
  behind: 'you turned an update down',
  archived: 'you archived it',
  removed: 'the team removed it',
  proposed: 'you shared it, and it is not merged yet',
  shared: 'you shared it',
};

const MINUTES_IN = { hour: 60, day: 24 * 60 };

const scopeText = (repository?: string) => (repository ? `in ${repository}` : 'everywhere');

/** It is not folded, so that a command reads as it is. */
const diffLines = (diff = '') => (diff ? diff.trimEnd().split('\n') : []);

export function arrivalsView(arrivals: Arrival[]): Section[] {
  const entries = arrivals.flatMap(({ name, description, repository, files, warnings }) => [
    ...paragraph(`${accent(name)}  ${faint(scopeText(repository))}`, 1),
    ...paragraphs([description, faint(files.join(', '))], 2),
    ...paragraphs(
      warnings.map((warning) => `Worth a look: ${warning}`),
      2,
    ),
  ]);
  return [section(`${count(arrivals.length, 'skill')} from the team`, entries)];
}

export const arrivalTexts = (arrivals: Arrival[]) =>
  arrivals.map(({ name, diff }) => section(name, diffLines(diff)));

export function syncView({ url, changes }: SyncReport): Section[] {
  if (changes.length === 0) return [paragraph(`You are up to date with ${url}.`)];
  const entry = ({ name, notes, diff }: TeamChange) => [
    ...paragraph(`${accent(name)}  ${notes.join('; ')}`.trimEnd(), 1),
    ...diffLines(diff),
  ];
  const sections = Object.entries(HEADINGS).map(([kind, heading]) =>
    section(heading, changes.filter(({ change }) => change === kind).flatMap(entry)),
  );
  const advice = [
    ...hint('To read and decide: wonted review'),
    ...hint('To settle a conflict your way: wonted team sync --keep-mine NAME'),
  ];
  return [...sections, changes.some(({ change }) => change === 'held') ? advice : []];
}

export function planView(plan: SharePlan): Section[] {
  const { url, branch, base, author, message, repository, leftOut, redacted } = plan;
  const start = base ? `from ${base}` : "the repository's first, which a host may make its default";
  const commit = fields([
    ['To', url],
    ['Branch', `${branch}, ${start}`],
    ['Author', author],
    ['Message', message],
    ['Applies', scopeText(repository)],
    ['Files', plan.files.join('\n')],
  ]);
  const replaced = table(redacted.map(({ path, line }) => [accent(path), line]));
  const advice = paragraph('To send a file as it is, add --keep FILE.', 1).map(faint);
  return [
    section('This will leave your machine', commit),
    diffLines(plan.diff),
    section('Left out', table(leftOut.map(({ path, cause }) => [accent(path), cause]))),
    replaced.length > 0 ? section('Private values were replaced', [...replaced, ...advice]) : [],
    section('It uses these skills, so the team needs them too', paragraphs(plan.needs)),
    section('A strict host may turn it down', paragraphs(plan.faults)),
  ];
}

export function shareView({ name, branch, outcome }: ShareReport): Section[] {
  const texts = {
    pushed: `Pushed ${branch}. Ask a maintainer to review and merge it.`,
    waiting: `${branch} has this already, and waits for a maintainer.`,
    unchanged: `The team has all of ${name} that may be shared.`,
    declined: '',
  };
  return [paragraph(texts[outcome]).filter(Boolean)];
}

export function statusView({ url, minutesSinceSync, failure, skills }: TeamStatus): Section[] {
  const rows = skills.map(({ name, standing, overlay }) => {
    const own = overlay.length > 0 ? `, with your changes in ${overlay.join(', ')}` : '';
    return [accent(name), STANDINGS[standing] + own];
  });
  const about = fields([
    ['Repository', url],
    ['Last sync', ageText(minutesSinceSync)],
    ['Since then', failure],
  ]);
  return [section('Team', about), section(count(skills.length, 'skill'), table(rows))];
}

export const leaveView = ({ url }: TeamStatus): Section[] => [
  paragraph(`You have left ${url}. Its skills stay as they are.`),
];

function ageText(minutes: number): string {
  if (minutes < 1) return 'just now';
  if (minutes < MINUTES_IN.hour) return `${count(minutes, 'minute')} ago`;
  const unit = minutes < MINUTES_IN.day ? 'hour' : 'day';
  return `${count(Math.floor(minutes / MINUTES_IN[unit]), unit)} ago`;
}
