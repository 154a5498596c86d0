import type { Action, Episode } from '../../episode/episode.ts';
import { documentOf } from '../../episode/outline/document.ts';
import { splitShell } from '../../episode/shell.ts';
import { areAlike } from '../documents/deliveries.ts';
import type { Correction } from '../profile/profile.ts';

/** Gives the episode as it should have been, or nothing if the correction is not about it. */
type Corrector = (episode: Episode) => Episode | undefined;

/** Puts right the work that `feedback correct` was about: the last before it that has its text. */
export function withFeedback(episodes: readonly Episode[], feedback: Correction[]): Episode[] {
  const corrected = [...episodes];
  for (const correction of feedback.filter(({ isConfined }) => !isConfined)) {
    const correct = documentCorrector(correction) ?? commandCorrector(correction);
    if (!correct) continue;
    const isEarlier = ({ at }: Episode) => at && Date.parse(at) <= Date.parse(correction.at);
    // It is looked for in the work as it was, so that saying it twice corrects no second episode.
    const place = episodes.findLastIndex((episode) => isEarlier(episode) && correct(episode));
    const meant = corrected[place];
    if (meant) corrected[place] = correct(meant) ?? meant;
  }
  return corrected;
}

function documentCorrector({ before, after }: Correction): Corrector | undefined {
  const [wrong, document] = [documentOf({ text: before }), documentOf({ text: after })];
  if (!wrong || !document) return undefined;
  return (episode) => {
    if (!episode.document || !areAlike(episode.document, wrong)) return undefined;
    // It counts as rewritten by hand, though no file holds the result.
    return { ...episode, document, outcome: 'accepted', correction: undefined, rewrites: [] };
  };
}

/** `npm publish` stands for any command that begins so. */
function commandCorrector({ before, after }: Correction): Corrector | undefined {
  const [wrong, right] = [wordsOf(before), wordsOf(after)];
  if (!wrong || !right) return undefined;
  const isMeant = (action: Action) =>
    action.kind === 'shell' && wrong.every((word, at) => action.words[at] === word);
  const correct = (action: Action): Action =>
    action.kind === 'shell' && isMeant(action)
      ? { ...action, words: [...right, ...action.words.slice(wrong.length)] }
      : action;

  return (episode) => {
    if (!episode.calls.some(({ actions }) => actions.some(isMeant))) return undefined;
    const calls = episode.calls.map((call) => ({ ...call, actions: call.actions.map(correct) }));
    return { ...episode, calls };
  };
}

/** The words of a text that is one command. */
function wordsOf(text: string): string[] | undefined {
  const [action, ...others] = splitShell(text.trim());
  return action?.kind === 'shell' && others.length === 0 ? action.words : undefined;
}
