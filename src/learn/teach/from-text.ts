import { clauses } from '../../text/clauses.ts';
import { badInput } from '../../text/error.ts';
import { languageOf } from '../../text/language.ts';
import { isWish } from '../preferences/stated.ts';
import { openParameters } from '../write/step.ts';
import { capitalised, voiceOf } from '../write/voice.ts';
import { commandsIn } from './commands.ts';
import type { Lesson } from './lesson.ts';
import { phraseName, taskName } from './name.ts';
import { type Scheduled, scheduleIn } from './schedule.ts';
import { styleIn } from './style.ts';
import { intentsOf } from './subject.ts';

const PREAMBLE =
  /^(?:#+ |(?:i want|i need|i'd like) you to |remember (?:this as|to|that)\b:?|[请請]?[记記]住[:：，])/i;
const QUOTED = `["“「『'‘](?<quoted>[^"”」』\\n]{1,60}?)["”」』'’](?![a-z])`;
const UNQUOTED = '(?<bare>[^,，\\n]{1,40}?)(?=的?[时時]|就|[,，])';
const WHEN_I_SAY =
  /\b(?:when(?:ever)?|if) i (?:say|type) |(?:以[后後])?(?:每?[当當]|如果)?我一?[说說] ?/;
const THEN = '(?:的?[时時]候?)?[,，]? ?就?';
const CUE = new RegExp(`(?:${WHEN_I_SAY.source})(?:${QUOTED}|${UNQUOTED})${THEN}`, 'i');
const LOOSE_ENDS = /^[\s,.;:，。；：]+|(?<![\s,.;:，。；：])[\s,.;:，。；：]+$/g;
const UNREAD_TIME =
  'Its time was not understood, so it has no schedule. Say it like "every Friday at 5pm".';

/**
 * Reads a lesson by rule. The first line says what to do and when, and any further lines say how.
 * Whatever is not understood stays in the instructions, in the user's own words.
 */
export function lessonFromText(text: string): Lesson {
  const [firstLine = '', ...details] = text.trim().split('\n');
  const { phrase, rest: uncued } = cueIn(firstLine.replace(PREAMBLE, ''));
  const timed = scheduleIn(uncued);
  // In "don't deploy on Fridays" the time belongs to the rule, and nothing is due then.
  const isBan = onlyForbids(timed.rest);
  const schedule: Scheduled = isBan ? { rest: uncued, isUnread: false } : timed;
  const { style, rest } = styleIn(tidied(schedule.rest));
  const task = capitalised(tidied(rest));
  if (!/\p{L}/u.test(task)) throw badInput('Say what the skill should do.');

  const language = languageOf(firstLine.replace(/`[^`]*`/g, ''));
  const { say, sentences } = voiceOf(language);
  const statement = say('sentence', { text: task });
  const how = details.join('\n').trim();
  const isPreference = !phrase && !schedule.time && !how && (isBan || isWish(task));
  const steps = isPreference ? [] : commandsIn(how || task);
  const intents = intentsOf(task);

  const title = capitalised(phrase ?? task.split(/[，。；]|[,.;] /, 1)[0] ?? task);
  const paragraphs = [title === task ? '' : statement, steps.length > 0 ? '' : how];

  const use = phrase ? say('whenTold', { phrase }) : say('whenAskedFor');
  const said = schedule.words?.trim().replace(/^[A-Z]/, (it) => it.toLowerCase());
  const time = said && say('itsTime', { time: said });
  return {
    name: phrase ? phraseName(phrase, task) : taskName(task, isPreference),
    kind: isPreference ? 'preference' : 'routine',
    language,
    title,
    description: isPreference ? statement : sentences(statement, use, time),
    instructions: paragraphs.filter(Boolean),
    procedure: {
      format: 1,
      scope: 'global',
      triggers: {
        keywords: phrase ? [phrase] : undefined,
        intents: isPreference || intents.length === 0 ? undefined : intents,
        times: schedule.time && [schedule.time],
      },
      parameters: openParameters(steps),
      steps,
      style: Object.keys(style).length > 0 ? style : undefined,
    },
    episodes: [],
    warnings: schedule.isUnread ? [UNREAD_TIME] : [],
  };
}

/** The words that are to call the skill up, as in `when I say "ship it"`. */
function cueIn(sentence: string): { phrase?: string; rest: string } {
  const { quoted, bare } = CUE.exec(sentence)?.groups ?? {};
  return { phrase: (quoted ?? bare)?.trim(), rest: tidied(sentence.replace(CUE, '')) };
}

function onlyForbids(sentence: string): boolean {
  const parts = clauses(sentence);
  return parts.length > 0 && parts.every((clause) => clause.negated);
}

/** Closes the gap that taking words out has left. */
function tidied(text: string): string {
  return text
    .replace(LOOSE_ENDS, '')
    .replace(/ ?([,，]) ?[,，]/g, '$1')
    .replace(/ , /g, ', ');
}
