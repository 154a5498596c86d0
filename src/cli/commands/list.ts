import { Command } from 'commander';
import type { Skill, State } from '../../skill/skill.ts';
import { examples, withWonted } from '../define.ts';
import { accent, faint, paragraph, section, table } from '../layout.ts';
import { present, type Section } from '../output.ts';

const HEADINGS: Record<State, string> = {
  active: 'Active',
  draft: 'Drafts',
  candidate: 'Candidates',
  dormant: 'Dormant',
  archived: 'Archived',
};

export const list = new Command('list')
  .description('list your skills, in every state')
  .addHelpText('after', examples('list', 'list --json'))
  .action(async (_, command: Command) => {
    present(command, await withWonted((wonted) => wonted.list()), view);
  });

function view(skills: Skill[]): Section[] {
  if (skills.length === 0) return [paragraph('No skills yet. To find some: wonted learn')];
  return Object.entries(HEADINGS).flatMap(([state, heading]) => {
    const inState = skills.filter((skill) => skill.state === state);
    const projects = [...new Set(inState.map(({ project }) => project))].sort();
    return projects.map((project) => {
      const rows = inState.filter((skill) => skill.project === project).map(row);
      return section(project ? `${heading} in ${project}` : heading, table(rows));
    });
  });
}

const row = ({ name, kind, description }: Skill) => [accent(name), faint(kind), description];
