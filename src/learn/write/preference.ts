import { isChat } from '../../episode/episode.ts';
import { skillName } from '../../skill/name.ts';
import type { Evidence, Line, MinedProposal } from '../../skill/proposal.ts';
import { maskPrivate } from '../../text/private.ts';
import { count, unique } from '../../text/tally.ts';
import { terms, words } from '../../text/tokens.ts';
import { isOneOff } from '../actions/values.ts';
import { afterLearning, evidenceOf, idsOf, RECURRING_BAR, STATED_BAR } from '../evidence.ts';
import { contradictions } from '../existing.ts';
import { type Preference, preferenceKey } from '../preferences/preferences.ts';
import { contentOf, type Outline, plain } from './content.ts';
import { glossed } from './glossary.ts';
import type { Rule } from './rule.ts';
import { reachOf, type Scope } from './scope.ts';
import { capitalised, code, type Voice } from './voice.ts';

const MOST_NAME_WORDS = 6;
const MOST_WORDINGS = 3;
const LONGEST_WORDING = 80;
const FILLER = /^(a|an|the|please|also|and|you|should|from|now|on|going|forward|future|in)$/;

export const writePreferences = (preferences: Preference[], scope: Scope) =>
  preferences
    .filter((preference) => !preferenceRule(preference, scope.voice).isGiven(scope.instructions))
    .map((preference) => writePreference(preference, scope));

function writePreference(preference: Preference, scope: Scope): MinedProposal {
  const { voice } = scope;
  const quote = maskPrivate(preference.quote);
  const bar = preference.stated ? STATED_BAR : RECURRING_BAR;
  const against = contradictions(preference, scope.existing);
  const evidence: Evidence = { ...evidenceOf(preference.remarks, bar), quote };
  if (against.length) evidence.contradictions = against;
  const overrides = against.map(({ skill }) =>
    plain(voice.say('overrides', { skill: code(skill) })),
  );
  evidence.saved.repeatedRequests = afterLearning(preference.remarks, bar).length;

  const { text, episodes } = preferenceRule(preference, voice);
  const outline: Outline = {
    description: voice.say('standingWish', { quote: voice.say('quoted', { text: quote }) }),
    title: capitalised(quote),
    rules: [{ text, episodes }, ...overrides, ...otherWordings(preference, voice)],
    steps: [],
    whenNot: [voice.say('notOverruled')],
    procedure: { scope: reachOf(scope), triggers: {}, parameters: [], steps: [] },
  };
  const key = preferenceKey(preference);
  const isFromChats = preference.remarks.every(({ episode }) => isChat(episode));
  return {
    origin: 'mined',
    action: 'write',
    reason: preference.stated ? 'stated as a standing wish' : 'asked for again and again',
    name: nameOf(quote),
    kind: 'preference',
    ...(isFromChats && { needsApproval: 'it was said in a chat, perhaps for that chat alone' }),
    project: scope.project?.id,
    habit: { key, marks: [key] },
    content: contentOf(outline, evidence, voice),
    evidence,
  };
}

export function preferenceRule({ quote, topic, stated, remarks }: Preference, voice: Voice): Rule {
  const isIn = (line: string) => {
    const said = new Set(terms(line));
    return count(topic, (term) => said.has(term)) >= 0.8 * topic.size;
  };
  const quoted = voice.say('quoted', { text: quote });
  return {
    text: voice.say(stated ? 'userSaid' : 'userAsks', { quote: quoted }),
    episodes: idsOf(remarks),
    isGiven: (instructions) => instructions.split('\n').some(isIn),
  };
}

/** One wording seldom has the whole of a wish, so the shortest others are given beside it. */
function otherWordings({ quote, remarks }: Preference, voice: Voice): Line[] {
  const seen = new Set(terms(quote));
  const lines: Line[] = [];
  for (const { text, episode } of remarks.toSorted((a, b) => a.text.length - b.text.length)) {
    const adds = terms(text).filter((term) => !seen.has(term));
    if (adds.length === 0 || text.length > LONGEST_WORDING || isOneOff(text)) continue;
    for (const term of adds) seen.add(term);
    const quoted = voice.say('quoted', { text });
    lines.push({ text: voice.say('elsewhere', { quote: quoted }), episodes: [episode.id] });
  }
  return lines.slice(0, MOST_WORDINGS);
}

function nameOf(quote: string): string {
  const english = glossed(quote.replace(/<\w+>/g, ''));
  const kept = unique(words(english)).filter((word) => !FILLER.test(word));
  const name = kept.slice(0, MOST_NAME_WORDS).join(' ').replaceAll("'", '');
  return skillName(kept.length > 1 ? name : `preference ${quote}`);
}
