import { Command } from 'commander';
import type { Skill, State } from '../../skill/skill.ts';
import { examples, withWonted } from '../define.ts';
import { accent, faint, paragraph, section, table } from '../layout.ts';
import { present, type Section } from '../output.ts';
import { kindText } from '../words.ts';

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
  // One table for all states, so that the columns line up from one heading to the next.
  const lines = table(
    skills.map((skill) => [accent(skill.name), faint(kindText(skill)), skill.description]),
  );
  return Object.entries(HEADINGS).map(([state, heading]) => {
    const own = lines.filter((_, index) => skills[index]?.state === state);
    return section(`${heading} (${own.length})`, own);
  });
}
