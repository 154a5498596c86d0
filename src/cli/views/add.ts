import type { AddReport } from '../../library/reports.ts';
import type { Skill } from '../../skill/skill.ts';
import type { Section } from '../output.ts';
import { accent, faint, paragraph, section, table } from './layout.ts';
import { count, hint } from './words.ts';

const MAX_LISTED = 20;

export function view({ added, updated, unchanged, warnings }: AddReport): Section[] {
  const warningLines = warnings.flatMap(({ skill, warning }) =>
    paragraph(`${accent(skill)}  ${warning}`, 1),
  );
  return [
    skillsSection('Added', added),
    skillsSection('Updated', updated),
    section('Worth a look', warningLines),
    added.some(({ state }) => state === 'draft') ? hint('To read and approve: wonted review') : [],
    unchanged.length > 0 ? hint(`${count(unchanged.length, 'skill')} had not changed.`) : [],
  ];
}

function skillsSection(verb: string, skills: Skill[]): Section {
  const rows = skills.slice(0, MAX_LISTED).map((skill) => [accent(skill.name), skill.description]);
  const more = skills.length > MAX_LISTED ? [faint('  To see them all: wonted list')] : [];
  return section(`${verb} ${count(skills.length, 'skill')}`, [...table(rows), ...more]);
}
