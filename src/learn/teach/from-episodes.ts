import type { Episode } from '../../episode/episode.ts';
import { skillName } from '../../skill/name.ts';
import { putsValueInCode } from '../../skill/procedure/command-line.ts';
import { stepId } from '../../skill/procedure/steps.ts';
import type { BasicStep } from '../../skill/procedure.ts';
import { maskPrivate } from '../../text/private.ts';
import { GIT_PREPARES, knownGoal } from '../actions/conventions.ts';
import { isApproval, typedPart } from '../actions/requests.ts';
import { type Move, type Trace, traceHistory } from '../actions/trace.ts';
import { Parameters } from '../routines/parameters.ts';
import { bodyOf } from '../routines/procedure.ts';
import { shellTemplate } from '../routines/shell-step.ts';
import { gistOfMoves } from '../write/action-gist.ts';
import { openParameters } from '../write/step.ts';
import { voiceForRequests } from '../write/voice.ts';
import { lessonFromText } from './from-text.ts';
import type { Lesson } from './lesson.ts';
import { OccasionValues } from './occasion-values.ts';
import { ordersRoutineWork } from './subject.ts';

/** Asking to remember, and a word of thanks, come after the work that is meant. */
const LOOK_BACK = 4;
const WONTED_TOOL = /^(?:mcp_{1,2})?wonted(?:_| |$)/;

/**
 * Makes a routine of the latest work, from a project's recent episodes, oldest first.
 * A `text` says what it is for.
 */
export function lessonFromEpisodes(episodes: Episode[], text: string): Lesson | undefined {
  const { traces } = traceHistory(episodes.filter(({ start }) => start !== 'delegation'));
  const last = traces.slice(-LOOK_BACK).findLast(({ moves }) => moves.some(isStep));
  if (!last) return undefined;
  const work = traces.filter(({ origin }) => origin === last.origin);
  const moves = withoutRetries(work.flatMap((trace) => trace.moves).filter(isStep));
  const steps = stepsOf(moves, work);

  const request = requestOf(last.origin);
  const lesson = text ? lessonFromText(text) : lessonFromWork(request, moves);
  return {
    ...lesson,
    kind: 'routine',
    procedure: { ...lesson.procedure, parameters: openParameters(steps), steps },
    episodes: work.map(({ episode }) => episode.id),
    warnings: [...lesson.warnings, sourceNote(request, last.episode)],
  };
}

/** Most requests are replies, questions or one-off tasks. Then the steps say what the work was. */
function lessonFromWork(request: string, moves: Move[]): Lesson {
  if (ordersRoutineWork(request)) {
    const { procedure, ...lesson } = lessonFromText(request);
    // A time in the request was said of that one occasion.
    return {
      ...lesson,
      procedure: { ...procedure, triggers: { intents: procedure.triggers.intents } },
    };
  }
  const { name, text } = gistOfMoves(moves.map(withFullKey), voiceForRequests([request]));
  return { ...lessonFromText(text), name: skillName(name) };
}

/** A short history cannot show that `gh pr` has subcommands, but a goal is known anyway. */
function withFullKey(move: Move): Move {
  const start = move.action.kind === 'shell' ? move.action.words.slice(0, 3).join(' ') : '';
  return knownGoal(start) ? { ...move, key: start } : move;
}

function sourceNote(request: string, { at, outcome }: Episode): string {
  const cause = request ? `for "${request}"` : 'last';
  const day = at ? ` on ${at.slice(0, 10)}` : '';
  const ending =
    outcome === 'failed' || outcome === 'rejected' ? `, which ended as ${outcome}` : '';
  return `Its steps are those taken ${cause}${day}${ending}.`;
}

function isStep({ key, role, worked, command, episode }: Move): boolean {
  if (WONTED_TOOL.test(key) || command?.program === 'wonted') return false;
  // A script that was written into the command line belongs to that one occasion.
  if (command && putsValueInCode(shellTemplate([{ command, episode }]))) return false;
  return role === 'aside' ? worked && GIT_PREPARES.test(key) : worked || role === 'check';
}

/** Of a thing tried several times, the last try is the one that worked. */
function withoutRetries(moves: Move[]): Move[] {
  const identity = ({ key, role, action }: Move) =>
    role === 'effect' && action.kind === 'shell' ? action.words.join('\0') : key;
  const lastTries = new Set(new Map(moves.map((move) => [identity(move), move])).values());
  return moves.filter((move) => lastTries.has(move));
}

function stepsOf(moves: Move[], work: Trace[]): BasicStep[] {
  const values = new OccasionValues(work);
  const keys = moves.map(({ key }) => key);
  const parameters = new Parameters(keys, work);
  return moves.map((move, index) => {
    const { body } = bodyOf([move], index, parameters);
    const step = { id: stepId(index), ...body };
    return step.kind === 'shell' ? { ...step, words: values.wordsOf(move) } : step;
  });
}

/** Only its first sentence, because what follows may have been pasted. */
function requestOf(episode: Episode): string {
  if (isApproval(episode)) return '';
  const [sentence = ''] = typedPart(episode.request)
    .trim()
    .split(/[\n。！？：]|[.!?:](?:\s|$)/, 1);
  return /\p{L}/u.test(sentence) ? maskPrivate(sentence) : '';
}
