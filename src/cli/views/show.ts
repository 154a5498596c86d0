import type { LineSource, Note, SkillDetail, Usage } from '../../library/reports.ts';
import type { Replay } from '../../skill/proposal.ts';
import type { Section } from '../output.ts';
import { faint, fields, paragraph, section, strong, table } from './layout.ts';
import {
  count,
  evidenceText,
  kindText,
  percent,
  quoted,
  savingsText,
  shortPath,
  waitingText,
} from './words.ts';

export function view(skill: SkillDetail): Section[] {
  return [
    section(skill.name, facts(skill)),
    ...texts(skill),
    notesSection(skill.notes),
    ...sourceSections(skill.sources),
  ];
}

function notesSection(notes: Note[]): Section {
  const lines = notes.flatMap(({ at, origin, text }) => [
    ...paragraph(faint(`${at.slice(0, 10)}, ${origin}`), 1),
    ...paragraph(text, 2),
  ]);
  return section('Notes', lines);
}

/** They are not folded, so that a command can be copied whole. */
export function texts({ text, heldText, heldFiles }: SkillDetail): Section[] {
  const files = heldFiles.map(({ path, content }) => [strong(path), content.trim()]);
  if (heldText === undefined) return [[text.trim()], ...files];
  return [
    [strong('In use'), text.trim()],
    [strong('The update that waits for review'), heldText.trim()],
    ...files,
  ];
}

function facts(skill: SkillDetail): Section {
  const { evidence, health } = skill;
  return fields([
    ['Kind', kindText(skill)],
    ['State', `${skill.state}${skill.pinned ? ' and pinned' : ''}, version ${skill.version}`],
    ['Waiting', waitingText(skill, skill.reasons)],
    ['Seen', evidence && evidenceText(evidence)],
    ['You said', evidence?.quote && quoted(evidence.quote)],
    ['Asked as', evidence?.requests.map(quoted).join(', ')],
    ['Replay', evidence?.replay && replayText(evidence.replay)],
    ['Tests', skill.kind === 'guide' || skill.tests !== 'untested' ? skill.tests : undefined],
    ['Saves', evidence && savingsText(evidence.saved)],
    ['Record', usageText(skill.usage)],
    ['Health', `${percent(health.score)}, with a weight of ${health.weight.toFixed(2)}`],
    ['Added from', skill.source && shortPath(skill.source)],
    ['Folder', skill.state === 'active' ? shortPath(skill.path) : undefined],
    ['Files', skill.files.join(', ')],
  ]);
}

function usageText(usage: Usage): string {
  const happened = Object.entries(usage).filter(([, times]) => times > 0);
  return happened.map(([what, times]) => `${what} ${count(times, 'time')}`).join(', ');
}

function replayText({ steps, trigger }: Replay): string {
  const held = `${percent(steps)} of its steps occurred in held-out sessions`;
  return trigger === undefined
    ? held
    : `${held}; its trigger was right ${percent(trigger)} of the time`;
}

/** Lines that were learned from the same episodes share a section. */
function sourceSections(sources: LineSource[]): Section[] {
  const groups = new Map<string, string[]>();
  for (const source of sources) {
    const origin = originLines(source).join('\n');
    groups.set(origin, [...(groups.get(origin) ?? []), ...paragraph(source.line, 1)]);
  }
  return [...groups].map(([origin, lines]) => [origin, '', ...lines]);
}

function originLines({ episodes, examples }: LineSource): string[] {
  const rows = examples.map(({ at, host, session, request }) => [
    faint(at?.slice(0, 10) ?? 'undated'),
    faint(host),
    faint(session),
    quoted(request),
  ]);
  return [strong(`From ${count(episodes, 'episode')}`), ...table(rows)];
}
