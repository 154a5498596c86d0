import type { Skill, State } from '../../skill/skill.ts';
import type { Section } from '../output.ts';
import { accent, faint, paragraph, section, table } from './layout.ts';

const HEADINGS: Record<State, string> = {
  active: 'Active',
  draft: 'Drafts',
  candidate: 'Candidates',
  dormant: 'Dormant',
  archived: 'Archived',
};

export function view(skills: Skill[]): Section[] {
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
