import { type Language, type Voice as VoiceFor, voiceWith } from '../../skill/wording/voice.ts';
import { simplified } from '../../text/simplified.ts';
import { count, share } from '../../text/tally.ts';
import { isChinese } from '../../text/tokens.ts';
import { PHRASES, type Phrase } from './phrases.ts';

export { capitalised, code, spaced } from '../../skill/wording/voice.ts';

export type Voice = VoiceFor<Phrase>;

/** Someone who writes Chinese still types "commit" in English, so a third is enough. */
const CHINESE_SHARE = 1 / 3;

export function languageOf(requests: readonly string[]): Language {
  if (share(requests, isChinese) < CHINESE_SHARE) return 'en';
  const chinese = requests.filter(isChinese);
  const traditional = count(chinese, (text) => simplified(text) !== text);
  return traditional > chinese.length / 3 ? 'zh-Hant' : 'zh-Hans';
}

export const voiceOf = (wanted: string | undefined): Voice => voiceWith(PHRASES, wanted);
