import type { Advice, MergeAdvice, TidyReport } from '../../library/upkeep/api.ts';
import type { Section } from '../output.ts';
import { section } from './layout.ts';
import { hint, skillEntry } from './words.ts';

export function view(report: TidyReport): Section[] {
  const { applied, sleep, wake, merges, suggestions, updates } = report;
  const sound = merges.filter(({ obstacles }) => obstacles.length === 0);
  const blocked = merges.filter(({ obstacles }) => obstacles.length > 0);
  if ([sleep, wake, merges, suggestions, updates].flat().length === 0) {
    return [['Nothing needs tidying.']];
  }
  const isLeftToDo = !applied && sleep.length + wake.length + sound.length > 0;
  const isAsking = updates.length > 0 || (applied && sound.length > 0);
  return [
    section(applied ? 'Put to sleep' : 'Would sleep', sleep.flatMap(entry)),
    section(applied ? 'Woken' : 'Would wake', wake.flatMap(entry)),
    section(applied ? 'Merges to review' : 'Could merge', sound.flatMap(mergeEntry)),
    section('Alike, but not merged', blocked.flatMap(mergeEntry)),
    section('Updates to review', updates.flatMap(entry)),
    section('Your own, which you might archive', suggestions.flatMap(entry)),
    [
      ...(isLeftToDo ? hint('To do it: wonted tidy --apply') : []),
      ...(isAsking ? hint('To decide: wonted review') : []),
      ...(suggestions.length > 0 ? hint('To archive one: wonted archive NAME') : []),
    ],
  ];
}

const entry = ({ skill, reason }: Advice) => skillEntry(skill, [reason]);

function mergeEntry({ skill, absorbs, overlap, obstacles }: MergeAdvice): string[] {
  return skillEntry(skill, [
    `overlaps ${absorbs.name} by ${Math.floor(100 * overlap)}%`,
    obstacles.join('; '),
  ]);
}
