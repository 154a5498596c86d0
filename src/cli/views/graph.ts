import type { SkillLinks } from '../../library/explaining/api.ts';
import type { Section } from '../output.ts';
import { accent, faint } from './layout.ts';

/** A tree under each skill that no other uses. What a skill uses is drawn only once. */
export function view(graph: SkillLinks[]): Section[] {
  if (graph.length === 0) return [['No skill uses another.']];
  const byName = new Map(graph.map((links) => [links.name, links]));
  const drawn = new Set<string>();

  function tree(name: string): string[] {
    const { uses, state } = byName.get(name) ?? { uses: [], state: 'active' };
    if (state !== 'active') return [`${name} ${faint('(not active)')}`];
    if (drawn.has(name) && uses.length > 0) return [`${accent(name)} ${faint('(see above)')}`];
    drawn.add(name);
    const branches = uses.flatMap((used, at) => {
      const [first, further] = at === uses.length - 1 ? ['└─ ', '   '] : ['├─ ', '│  '];
      return tree(used).map((line, row) => (row === 0 ? first : further) + line);
    });
    return [accent(name), ...branches];
  }

  const tops = graph.filter(({ usedBy }) => !usedBy.some((user) => byName.has(user)));
  return tops.map(({ name }) => tree(name));
}
