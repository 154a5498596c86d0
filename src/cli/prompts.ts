import { confirm, isCancel, multiselect, select } from '@clack/prompts';
import type { ProjectSummary } from '../library/reports.ts';
import { visible } from '../text/inert.ts';
import { count, shortPath } from './views/words.ts';

// Prompts are drawn on stderr, because stdout holds only the result.
const output = process.stderr;

type Verdict = 'approve' | 'dismiss' | 'later' | 'read' | 'stop';

/** The names of the projects that the user unticks. */
export async function askProjectsToExclude(projects: ProjectSummary[]): Promise<string[]> {
  const kept = await multiselect({
    message: 'Learn from these projects? Nothing is stored of one that you untick.',
    options: projects.map(({ name, episodes, folders }) => ({
      value: name,
      label: visible(name),
      hint: visible([count(episodes, 'episode'), ...folders.slice(0, 1).map(shortPath)].join(', ')),
    })),
    initialValues: projects.filter(({ excluded }) => !excluded).map(({ name }) => name),
    required: false,
    output,
  });
  if (isCancel(kept)) throw new Error('Cancelled. Nothing was stored.');
  return projects.map(({ name }) => name).filter((name) => !kept.includes(name));
}

export async function askVerdict(name: string, time?: string): Promise<Verdict> {
  const verdict = await select<Verdict>({
    message: time ? `Offer ${visible(name)} on ${time}?` : `What about ${visible(name)}?`,
    options: [
      { value: 'later', label: 'Decide later' },
      {
        value: 'approve',
        label: 'Approve',
        hint: time ? 'it is offered then' : 'it goes active now',
      },
      { value: 'dismiss', label: 'Dismiss', hint: 'it is not proposed again' },
      { value: 'read', label: 'Read it first' },
      { value: 'stop', label: 'Stop reviewing' },
    ],
    output,
  });
  return isCancel(verdict) ? 'stop' : verdict;
}

/** To cancel is to say no. */
async function agrees(question: string, initialValue = false): Promise<boolean> {
  return (await confirm({ message: visible(question), initialValue, output })) === true;
}

export const askToApply = () => agrees('Make these changes?', true);
export const askToKeep = (name: string) => agrees(`Put ${name} into use?`, true);
export const askToForget = () => agrees('Erase this? It cannot be undone.');
export const askToDownload = (question: string) => agrees(question);
export const askToPush = (branch: string, url: string) => agrees(`Push ${branch} to ${url}?`);

export function askForScheduler(skills: string[], entry: string): Promise<boolean> {
  output.write(visible(`\nOn a schedule: ${skills.join(', ')}\n  ${entry}\n`));
  return agrees("Add this entry to your system's scheduler?");
}

export async function askForMeaning(): Promise<boolean | undefined> {
  const message = 'Recall skills by meaning too? It downloads 393 MB from Hugging Face, once.';
  const answer = await confirm({ message, initialValue: false, output });
  return isCancel(answer) ? undefined : answer;
}

export async function askAboutArrivals(): Promise<'use' | 'read' | 'later'> {
  const answer = await select<'use' | 'read' | 'later'>({
    message: 'Use these skills?',
    options: [
      { value: 'use', label: 'Use them', hint: 'they go active now' },
      { value: 'read', label: 'Read them first' },
      { value: 'later', label: 'Decide later', hint: 'one by one, in wonted review' },
    ],
    output,
  });
  return isCancel(answer) ? 'later' : answer;
}
