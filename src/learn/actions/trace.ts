import { type Action, type Call, type Episode, hasRun } from '../../episode/episode.ts';
import { type Command, parseCommands, type ShellUse } from './command.ts';
import { errorsOf } from './errors.ts';
import { editedPaths, isCode, keyOfPlace, placeFinder } from './places.ts';
import { type AskingClause, askingClauses, isApproval } from './requests.ts';
import {
  isGeneral,
  type Role,
  recogniseChecks,
  roleOfCommand,
  roleOfTool,
  setupKey,
} from './roles.ts';

/** An action that is particular enough to be a step. */
export interface Move {
  key: string;
  role: Role;
  action: Action;
  /** Shell actions only. */
  command?: Command;
  call: Call;
  /** A check that fails has done its job, but a failed call is no example for a step's wording. */
  worked: boolean;
  episode: Episode;
}

/** An episode as the miner sees it. */
export interface Trace {
  episode: Episode;
  /** The episode that asked for this work: an earlier one, if this is only a go-ahead. */
  origin: Episode;
  moves: Move[];
  keys: Set<string>;
  asks: AskingClause[];
  terms: Set<string>;
  /** The project's files that it edited, and those of them that are code. */
  edited: string[];
  code: string[];
  /** It did nothing but call tools of its own. */
  onlyTools: boolean;
}

/** A project's episodes with their actions made comparable. */
export interface History {
  traces: Trace[];
  commands: Map<Action, Command>;
  /** The line that names the trouble, for each call that seems to have gone wrong. */
  errors: Map<Call, string>;
}

type Identity = Pick<Move, 'key' | 'role' | 'command'>;

export function traceHistory(episodes: readonly Episode[]): History {
  const commands: History['commands'] = parseCommands(episodes.flatMap(shellUses));
  const errors = errorsOf(episodes);
  const placeOf = placeFinder(episodes);

  function identify(action: Action): Identity | undefined {
    switch (action.kind) {
      case 'shell': {
        const command = commands.get(action);
        if (!command || action.piped) return undefined;
        const setup = setupKey(command);
        if (setup) return { key: setup, role: 'setup', command };
        if (isGeneral(command)) return undefined;
        return { key: command.key, role: roleOfCommand(command), command };
      }
      case 'tool':
        return action.general ? undefined : { key: action.name, role: roleOfTool(action.name) };
      case 'skill':
        return { key: `/${action.name}`, role: 'skill' };
      case 'read':
        return undefined;
      default: {
        const place = action.path && placeOf(action.path);
        return place ? { key: keyOfPlace(place), role: 'edit' } : undefined;
      }
    }
  }

  function movesOf(episode: Episode): Move[] {
    const moves: Move[] = [];
    for (const call of episode.calls) {
      if (!hasRun(call)) continue;
      const worked = call.status !== 'failed' && !errors.has(call);
      for (const action of call.actions) {
        const identity = identify(action);
        if (!identity || (call.status === 'failed' && identity.role !== 'check')) continue;
        const { key, role, command } = identity;
        moves.push({ key, role, command, action, call, worked, episode });
      }
    }
    return moves;
  }

  const origins = new Map<string, Episode>();
  const traces = episodes.map((episode) => {
    const origin = (isApproval(episode) && origins.get(episode.session)) || episode;
    if (episode.start !== 'delegation') origins.set(episode.session, origin);
    return traceOf(episode, origin, movesOf(episode));
  });
  recogniseChecks(traces);
  return { traces, commands, errors };
}

function traceOf(episode: Episode, origin: Episode, moves: Move[]): Trace {
  const asks = origin.start === 'typed' && !isApproval(origin) ? askingClauses(origin.request) : [];
  const edited = editedPaths(episode);
  return {
    episode,
    origin,
    moves,
    keys: keysOf(moves),
    asks,
    terms: new Set(asks.flatMap((ask) => ask.terms)),
    edited,
    code: edited.filter(isCode),
    onlyTools: episode.calls.every(({ actions }) => actions.every(({ kind }) => kind === 'tool')),
  };
}

const keysOf = (moves: Move[]) => new Set(moves.map((move) => move.key));

export const withMoves = (trace: Trace, moves: Move[]): Trace => ({
  ...trace,
  moves,
  keys: keysOf(moves),
});

function shellUses({ calls, session }: Episode): ShellUse[] {
  return calls.flatMap((call) =>
    call.actions.flatMap((action) => (action.kind === 'shell' ? { action, session } : [])),
  );
}
