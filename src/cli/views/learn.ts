import type { Change, LearnReport, Pending, ProjectSummary } from '../../library/reports.ts';
import type { Section } from '../output.ts';
import { faint, paragraph, section, table } from './layout.ts';
import {
  count,
  hint,
  saidText,
  savingsText,
  seenText,
  shortPath,
  skillEntry,
  timeText,
  waitingText,
} from './words.ts';

const MAX_PENDING = 5;

export function view(report: LearnReport): Section[] {
  const { files, changes, pending } = report;
  if (files.read + files.unchanged + changes.length === 0) return whereItLooked(report.lookedIn);

  const live = changes.filter(({ skill }) => skill.state === 'active');
  const learned = live.filter(({ change }) => change === 'new');
  const updated = live.filter(({ change }) => change === 'updated');
  const retired = changes.filter(({ change }) => change === 'retired');
  const asleep = changes.filter(({ change }) => change === 'dormant');
  const woken = live.filter(({ change }) => change === 'woken');
  const isUnchanged = [learned, updated, retired, asleep, woken].flat().length === 0;
  return [
    paragraph(whatWasRead(report) + (isUnchanged ? ' No skill was learned or changed.' : '')),
    keptApart(report.otherUsers),
    newProjects(report.projects.filter(({ isNew }) => isNew)),
    section(`Learned ${count(learned.length, 'skill')}`, learned.flatMap(learnedEntry)),
    section(`Updated ${count(updated.length, 'skill')}`, updated.flatMap(changedEntry)),
    section(`Retired ${count(retired.length, 'skill')}`, retired.flatMap(changedEntry)),
    section(`Put ${count(asleep.length, 'skill')} to sleep`, asleep.flatMap(changedEntry)),
    section(`Woke ${count(woken.length, 'skill')}`, woken.flatMap(changedEntry)),
    savings(learned),
    ...(report.episodes > 0 ? [drifted(pending), timesKept(pending), nearlyLearned(pending)] : []),
    nextSteps(learned, pending),
  ];
}

function whereItLooked(paths: string[]): Section[] {
  return [
    ['No history was found in:', ...paths.map((path) => `  ${shortPath(path)}`)],
    paragraph(
      'Work with one of these agents for a few days, then run this again. If your history is ' +
        'elsewhere, or is a log of OpenAI or Anthropic messages, name it: wonted learn PATH',
    ),
  ];
}

function whatWasRead({ files, episodes, sessions }: LearnReport): string {
  if (episodes === 0) return `Nothing new in ${count(files.read + files.unchanged, 'file')}.`;
  return `Read ${count(episodes, 'episode')} from ${count(sessions, 'session')}.`;
}

function keptApart(users: string[]): Section {
  if (users.length === 0) return [];
  return [
    ...hint(`The work of ${count(users.length, 'other user')} was kept apart from yours.`),
    ...hint('If one of them is you: wonted config my-ids hermes:PLATFORM:YOUR_ID'),
  ];
}

function newProjects(projects: ProjectSummary[]): Section {
  const rows = projects.map(({ name, episodes, excluded, folders }) => [
    name,
    faint(excluded ? 'excluded' : count(episodes, 'episode')),
    folders.map(shortPath).join(', '),
  ]);
  return section(`Found ${count(projects.length, 'project')}`, table(rows));
}

function learnedEntry({ skill, evidence }: Change): string[] {
  return skillEntry(skill, [
    saidText(evidence) || skill.description,
    ...clashes(evidence),
    seenText(evidence),
  ]);
}

function changedEntry({ skill, reason, evidence }: Change): string[] {
  return skillEntry(skill, [reason, saidText(evidence), ...clashes(evidence)]);
}

const clashes = (evidence: Change['evidence']) =>
  (evidence?.contradictions ?? []).map(
    ({ skill, line }) => `But your skill ${skill} says “${line}”`,
  );

function savings(learned: Change[]): Section {
  const total = { failedCalls: 0, repeatedRequests: 0 };
  for (const { evidence } of learned) {
    total.failedCalls += evidence?.saved.failedCalls ?? 0;
    total.repeatedRequests += evidence?.saved.repeatedRequests ?? 0;
  }
  const saved = savingsText(total);
  return saved ? paragraph(`In this history, that would have saved ${saved}.`) : [];
}

function drifted(pending: Pending[]): Section {
  const lines = pending.flatMap(({ skill, reasons, hasDrifted }) =>
    hasDrifted ? skillEntry(skill, reasons) : [],
  );
  return section('Changed, and could be updated', lines);
}

function timesKept(pending: Pending[]): Section {
  const lines = pending.flatMap(({ skill, time }) =>
    time ? skillEntry(skill, [timeText(time)]) : [],
  );
  return section('Could be offered at its usual time', lines);
}

function nearlyLearned(all: Pending[]): Section {
  const pending = all.filter(({ time, hasDrifted }) => !time && !hasDrifted);
  const shown = pending.slice(0, MAX_PENDING);
  const lines = shown.flatMap(({ skill, reasons }) =>
    skillEntry(skill, [waitingText(skill, reasons)]),
  );
  const more = pending.length - shown.length;
  return section('Nearly learned', more > 0 ? [...lines, faint(`  and ${more} more`)] : lines);
}

function nextSteps([first]: Change[], pending: Pending[]): Section {
  return [
    ...(first ? hint(`To read a skill: wonted show ${first.skill.name}`) : []),
    ...(pending.length > 0 ? hint(`To decide on ${pending.length} waiting: wonted review`) : []),
  ];
}
