import { type Voice as VoiceFor, voiceWith } from '../../skill/wording/voice.ts';
import { languageOf } from '../../text/language.ts';
import { share } from '../../text/tally.ts';
import { PHRASES, type Phrase } from './phrases.ts';

export { capitalised, code, spaced } from '../../skill/wording/voice.ts';

export type Voice = VoiceFor<Phrase>;

/** Someone who writes Chinese still types "commit" in English, so a third is enough. */
const CHINESE_SHARE = 1 / 3;
/** Many a Traditional request has only characters that both scripts share. */
const TRADITIONAL_SHARE = 1 / 3;

export const voiceOf = (language: string | undefined): Voice => voiceWith(PHRASES, language);

/** Writes in the language of the person who made these requests. */
export function voiceForRequests(requests: readonly string[]): Voice {
  const chinese = requests.map(languageOf).filter((language) => language !== 'en');
  if (chinese.length === 0 || chinese.length / requests.length < CHINESE_SHARE)
    return voiceOf('en');
  const isTraditional = share(chinese, (language) => language === 'zh-Hant') > TRADITIONAL_SHARE;
  return voiceOf(isTraditional ? 'zh-Hant' : 'zh-Hans');
}
