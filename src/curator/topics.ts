import type { Call, Episode } from '../episode/episode.ts';
import { signatureOf } from '../learn/actions/errors.ts';
import { isGeneral } from '../learn/actions/roles.ts';
import type { History, Trace } from '../learn/actions/trace.ts';
import { isKept, type Kind } from '../skill/skill.ts';
import type { StoredSkill } from '../store/skills.ts';
import { unique } from '../text/tally.ts';
import { terms, words } from '../text/tokens.ts';
import { actionText } from './action-text.ts';

/** The skills that a project sees. */
export interface Known {
  skills: StoredSkill[];
  /** The name of each that can guide work, by every name that it has had. */
  guides: Map<string, string>;
}

/** What an episode may have in common with others, in words. */
type TopicFinder = (trace: Trace) => string[];

const TELLING_ACTIONS = 2;
const TELLING_WORDS = 2;

export const wentWrong = ({ outcome }: Episode) => outcome !== 'accepted' && outcome !== 'silent';

export const guideOf = ({ guidedBy }: Episode, { guides }: Known) =>
  guidedBy.map((name) => guides.get(name)).find(Boolean);

/** The ways in which work can be related, the closest first. None finds what a skill accounts for. */
export function topicFinders(history: History, known: Known): TopicFinder[] {
  const settled = known.skills.filter((skill) => isKept(skill) || skill.dismissed);
  const routines = namesByEpisode(settled, 'routine');
  const pitfalls = namesByEpisode(settled, 'pitfall');
  const waiting = known.skills.filter(({ state }) => state === 'candidate');
  const candidates = namesByEpisode(waiting, 'routine');

  const inOpenWork = (find: (trace: Trace) => string | undefined) => (trace: Trace) => {
    const { episode } = trace;
    const isOpen = !guideOf(episode, known) && (wentWrong(episode) || !routines.has(episode.id));
    const topic = isOpen && find(trace);
    return topic ? [topic] : [];
  };
  return [
    ({ episode }) => failureWithGuide(episode, known),
    inOpenWork(({ episode }) => candidates.get(episode.id)),
    inOpenWork(lastActionsOf),
    inOpenWork(lastFailureOf),
    ({ episode }) => (pitfalls.has(episode.id) ? [] : errorsIn(episode, history)),
    inOpenWork(openingOf),
  ];
}

function namesByEpisode(skills: StoredSkill[], kind: Kind): Map<string, string> {
  const ofKind = skills.filter((skill) => skill.kind === kind);
  return new Map(ofKind.flatMap((it) => it.evidence?.episodes.map((id) => [id, it.name]) ?? []));
}

function failureWithGuide(episode: Episode, known: Known): string[] {
  const guide = guideOf(episode, known);
  return guide && wentWrong(episode) ? [`failures with ${guide}`] : [];
}

/** Work is known by how it ends. Checks and edits come with every kind of work. */
function lastActionsOf({ moves, onlyTools }: Trace): string {
  const telling = moves.filter(({ role }) => onlyTools || role === 'effect' || role === 'skill');
  const keys = unique(telling.map(({ key }) => key));
  return keys.slice(-TELLING_ACTIONS).join(', ');
}

/** For work that ended on a call that failed, which the miner takes for no step. */
function lastFailureOf({ episode }: Trace): string | undefined {
  const last = episode.calls.at(-1);
  const action = last?.status === 'failed' ? last.actions.at(-1) : undefined;
  return action && `failures of ${actionText(action).split(' ', TELLING_WORDS).join(' ')}`;
}

/** The same error of the same command. Work that ended well has these too, and they hold lessons. */
function errorsIn({ calls }: Episode, { commands, errors }: History): string[] {
  function errorOf(call: Call): string | [] {
    const error = call.status === 'failed' && errors.get(call);
    const command = call.actions
      .flatMap((action) => commands.get(action) ?? [])
      .findLast((it) => !isGeneral(it));
    return error && command ? `${command.key}: ${signatureOf(error)}` : [];
  }
  return unique(calls.flatMap(errorOf));
}

/** Work that only looks things up has no telling end, but is asked for in the same words. */
function openingOf({ episode, asks: [first] }: Trace): string | undefined {
  const [term] = first?.terms ?? [];
  if (!first || !term || episode.calls.length === 0) return undefined;
  const word = words(first.text).find((it) => terms(it).join() === term);
  return `requests that start with "${word ?? term}"`;
}
