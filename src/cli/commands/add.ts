import { Command } from 'commander';
import type { AddReport } from '../../library/reports.ts';
import type { Skill } from '../../skill/skill.ts';
import { examples, withWonted } from '../define.ts';
import { accent, faint, paragraph, section, table } from '../layout.ts';
import { present, type Section, tellProblems } from '../output.ts';
import { count, hint } from '../words.ts';

const MAX_LISTED = 20;

export const add = new Command('add')
  .description('add skills that were written elsewhere')
  .argument('<path...>', 'skill folders, or trees that hold them')
  .addHelpText('after', examples('add ./skills/release-notes', 'add ~/.claude/skills'))
  .action(async (paths: string[], _, command: Command) => {
    const report = await withWonted((wonted) => wonted.add(paths));
    present(command, report, view);
    tellProblems(report.problems);
    if (foundNone(report)) throw new Error('A skill is a folder with a SKILL.md; none was read.');
  });

const foundNone = ({ added, updated, unchanged }: AddReport) =>
  added.length + updated.length + unchanged.length === 0;

function view(report: AddReport): Section[] {
  const { added, updated, unchanged, warnings } = report;
  if (foundNone(report)) return [['Nothing was added.']];
  const warningLines = warnings.flatMap(({ skill, warning }) =>
    paragraph(`${accent(skill)}  ${warning}`, 1),
  );
  return [
    skillsSection('Added', added),
    skillsSection('Updated', updated),
    section('Worth a look', warningLines),
    unchanged.length > 0 ? hint(`${count(unchanged.length, 'skill')} had not changed.`) : [],
  ];
}

function skillsSection(verb: string, skills: Skill[]): Section {
  const rows = skills.slice(0, MAX_LISTED).map((skill) => [accent(skill.name), skill.description]);
  const more = skills.length > MAX_LISTED ? [faint('  To see them all: wonted list')] : [];
  return section(`${verb} ${count(skills.length, 'skill')}`, [...table(rows), ...more]);
}
