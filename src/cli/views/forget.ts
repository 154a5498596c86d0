import type { ForgetReport } from '../../library/forget/api.ts';
import type { Section } from '../output.ts';
import { accent, paragraph, section, table } from './layout.ts';
import { count } from './words.ts';

/** What goes, and as the last section what came of it. */
export function view(report: ForgetReport): Section[] {
  const skills = report.skills.map(({ name, isPartlyKept }) => [
    accent(name),
    isPartlyKept
      ? 'what you wrote stays, but for lines with words from this work'
      : 'with its notes, unless the other work teaches it again',
  ]);
  const notes = report.notes.map(({ skill, text }) => [accent(skill), text]);
  return [
    section('Work to erase', paragraph(workText(report), 1)),
    section('Skills to erase, with all their versions', table(skills)),
    section('Notes to erase', table(notes)),
    section('Also', others(report)),
    ...outcome(report),
  ];
}

export function outcome({ applied, skills }: ForgetReport): Section[] {
  if (!applied) return [[]];
  const again = skills.flatMap(({ successor }) => (successor ? accent(successor) : []));
  const made = again.length > 0 ? ` Made again from what is left: ${again.join(', ')}.` : '';
  return [paragraph(`Forgotten.${made} Your agents' own history files are untouched.`)];
}

function workText({ episodes, sessions, projects }: ForgetReport): string {
  if (episodes === 0) return 'None of it is stored. Any that turns up will not be imported.';
  const where = projects.length > 0 ? `, in ${projects.join(', ')}` : '';
  return `${count(episodes, 'episode')} of ${count(sessions, 'session')}${where}`;
}

function others({ feedback, profile }: ForgetReport): string[] {
  return [
    feedback > 0 ? `The text of ${count(feedback, 'verdict')}` : '',
    profile.length > 0 ? `From your profile: ${profile.join(', ')}` : '',
  ].flatMap((text) => (text ? paragraph(text, 1) : []));
}
