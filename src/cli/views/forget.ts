import type { ForgetReport, ForgottenNote } from '../../library/forget/api.ts';
import type { Section } from '../output.ts';
import { accent, faint, paragraph, paragraphs, section, table } from './layout.ts';
import { count } from './words.ts';

const CAUSES = {
  word: 'It has a word that only this work has.',
  work: 'It belongs to this work.',
  skill: 'It goes with its skill, unless the other work teaches that again.',
};

export const view = (report: ForgetReport) => [...planView(report), ...outcome(report)];

export function planView(report: ForgetReport): Section[] {
  const names = (isKept: boolean) =>
    report.skills.filter((it) => it.isPartlyKept === isKept).map(({ name }) => accent(name));
  const notes = report.notes.filter(({ isOwn, cause }) => !isOwn && cause !== 'skill');
  return [
    section('Work to erase', paragraph(workText(report), 1)),
    skillsSection(
      'Skills to erase',
      names(false),
      'All their versions go. So do their notes, unless the other work teaches them again.',
    ),
    skillsSection(
      'Skills to cut',
      names(true),
      'Their old versions go, and the lines that came from this work. The rest is yours, and stays.',
    ),
    section('Notes to erase', table(notes.map(({ skill, text }) => [accent(skill), text]))),
    section('Your own notes to erase', report.notes.filter(({ isOwn }) => isOwn).flatMap(ownNote)),
    section("The agent's lessons to erase", paragraphs(report.lessons)),
    section('Also', others(report)),
  ];
}

export function outcome({ applied, skills }: ForgetReport): Section[] {
  if (!applied) return [];
  const again = skills.flatMap(({ successor }) => (successor ? accent(successor) : []));
  const made = again.length > 0 ? ` Made again from what is left: ${again.join(', ')}.` : '';
  return [paragraph(`Forgotten.${made} Your agents' own history files are untouched.`)];
}

function skillsSection(heading: string, names: string[], fate: string): Section {
  if (names.length === 0) return [];
  return section(heading, [...paragraph(names.join(', '), 1), ...paragraph(fate, 1).map(faint)]);
}

/** In full, so that one which was taken by mistake can be written again. */
function ownNote({ skill, text, cause }: ForgottenNote): string[] {
  return [...paragraph(`${accent(skill)}: ${text}`, 1), ...paragraph(CAUSES[cause], 2).map(faint)];
}

function workText({ episodes, sessions, projects, conversations }: ForgetReport): string {
  if (episodes === 0 && conversations > 0) return 'It has no episode.';
  if (episodes === 0) return 'None of it is stored. Any that turns up will not be imported.';
  const where = projects.length > 0 ? `, in ${projects.join(', ')}` : '';
  return `${count(episodes, 'episode')} of ${count(sessions, 'session')}${where}`;
}

function others({ conversations, training, setAside, feedback, profile }: ForgetReport): string[] {
  return paragraphs([
    conversations > 0 ? `The full history of ${count(conversations, 'agent session')}` : '',
    training.length > 0 ? `Training runs, with their adapters: ${training.join(', ')}` : '',
    setAside.length > 0 ? `What repair set aside: ${setAside.join(', ')}` : '',
    feedback > 0 ? `The text of ${count(feedback, 'verdict')}` : '',
    profile.length > 0 ? `From your profile: ${profile.join(', ')}` : '',
  ]);
}
