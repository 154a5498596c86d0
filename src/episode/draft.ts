import { endsOf, endsWithError, startOf } from '../text/excerpt.ts';
import { contentId } from '../text/hash.ts';
import { sum, unique } from '../text/tally.ts';
import { actionsOf, pathOf, type Relative } from './actions.ts';
import type { CallEntry, Entry, RequestEntry, ResultEntry } from './entry.ts';
import { type Call, type Episode, hasRun, type Outcome } from './episode.ts';
import { KnownSecrets } from './known-secrets.ts';
import { deliveredIn, type Written } from './outline/document.ts';
import { type Reaction, reactionIn } from './reaction.ts';

const REQUEST_LENGTH = 2000;
const REPLY_LENGTH = 400;
const CORRECTION_LENGTH = 600;
const SHELL_OUTPUT = 300;
const TOOL_OUTPUT = 600;
const FAILED_OUTPUT = 700;
const MAX_FILES = 200;

/** An episode that is still being read. */
export class Draft {
  readonly #request: RequestEntry;
  readonly #relative: Relative;
  readonly #calls: Call[] = [];
  /** Logs repeat or omit ids, so calls of one id wait in line for their results. */
  readonly #waiting = new Map<string, Call[]>();
  readonly #answered = new Map<string, Call>();
  readonly #opened: string[] = [];
  readonly #offered: string[] = [];
  readonly #tokens = new Map<string, number>();
  readonly #secrets = new KnownSecrets();
  #reply = '';
  #written: Written | undefined;
  /** The reason that the person gave for refusing a call. */
  #said: string | undefined;
  #success: boolean | undefined;
  /** How the person last stopped the agent, unless it has worked on since. */
  #stop: 'refusal' | 'interrupt' | 'plan' | undefined;

  constructor(request: RequestEntry, relative: Relative) {
    this.#request = request;
    this.#relative = relative;
    this.#secrets.noticeTyped(request.text);
    if (request.command === undefined) return;
    const actions = actionsOf(
      { kind: 'skill', name: request.command, args: request.text },
      relative,
    );
    this.#calls.push({ actions, status: 'ok', output: '' });
  }

  /** A slash command that the agent never saw was the host's own. */
  get isHostCommand(): boolean {
    return this.#request.start === 'command' && this.#calls.length <= 1 && !this.#reply;
  }

  add(entry: Entry): void {
    if (entry.kind === 'call') this.#addCall(entry);
    else if (entry.kind === 'result') this.#addResult(entry);
    else if (entry.kind === 'reply') this.#reply = entry.text.trim() || this.#reply;
    else if (entry.kind === 'usage') this.#tokens.set(entry.id, entry.tokens);
    else if (entry.kind === 'interrupt') this.#stop ??= 'interrupt';
    else if (entry.kind === 'open') this.#opened.push(pathOf(entry.path, this.#relative));
    else if (entry.kind === 'offer') this.#offered.push(entry.skill);
    else if (entry.kind === 'secret') this.#secrets.add(entry.value);
    else if (entry.kind === 'verdict') this.#success = entry.success;
  }

  /** The episode as it stands, judged by the request that follows it, if there is one. */
  finish(host: string, position: number, next?: RequestEntry): Episode {
    const { key, session, start, text, at, workplace, user } = this.#request;
    const isPersons = start === 'typed' || start === 'command';
    const following = next?.start === 'typed' ? next.text : undefined;
    const wasAsked = /[?？]/.test(this.#reply.slice(-300));
    const reaction = reactionIn(following ?? next?.command ?? '', wasAsked);
    const correction = this.#said ?? (this.#isAnsweredBy(reaction) ? following : undefined);
    const actions = this.#calls.filter(hasRun).flatMap((call) => call.actions);
    const touched = actions.flatMap((action) => ('path' in action && action.path) || []);
    const skills = actions.flatMap((action) => (action.kind === 'skill' ? action.name : []));
    const document = start === 'typed' && deliveredIn(actions, this.#reply, this.#written);
    const tokens = sum(this.#tokens.values(), Number);
    if (correction) this.#secrets.noticeTyped(correction);
    const work = this.#secrets.hiddenIn({
      request: isPersons ? this.#relative(startOf(text.trim(), REQUEST_LENGTH)) : '',
      calls: this.#calls,
      reply: this.#relative(startOf(this.#reply, REPLY_LENGTH)),
      ...(document && { document }),
      ...(correction && { correction: startOf(correction.trim(), CORRECTION_LENGTH) }),
      files: unique([...this.#opened, ...touched]).slice(0, MAX_FILES),
    });
    return {
      id: contentId(host, key),
      host,
      session,
      position,
      ...(at && { at }),
      ...(workplace && { workplace }),
      ...(user && { user }),
      start,
      ...work,
      outcome: this.#outcome(reaction),
      ...(tokens > 0 && { tokens }),
      guidedBy: unique([...this.#offered, ...skills]),
    };
  }

  #addCall({ id, uses }: CallEntry): void {
    const actions = uses.flatMap((use) => actionsOf(use, this.#relative));
    for (const use of uses) {
      if (use.kind === 'shell') this.#secrets.noticeCommand(use, actions);
      if (use.kind !== 'create' || !use.text) continue;
      this.#written = { text: use.text, path: use.path && pathOf(use.path, this.#relative) };
    }
    const call: Call = { actions, status: 'unknown', output: '' };
    if (actions.length > 0) this.#calls.push(call);
    const waiting = this.#waiting.get(id);
    if (waiting) waiting.push(call);
    else this.#waiting.set(id, [call]);
    this.#stop = undefined;
  }

  #addResult({ id, status, output, said }: ResultEntry): void {
    const named = this.#waiting.get(id)?.shift() ?? this.#answered.get(id);
    const call = named ?? this.#waiting.get('')?.shift();
    if (!call) return;
    this.#answered.set(id, call);
    if (call.actions.length === 0) {
      // Leaving plan mode by a refusal is how a plan is taken to a new session.
      if (status === 'refused') this.#stop = 'plan';
      return;
    }
    call.status = status;
    if (status === 'refused') {
      this.#stop = 'refusal';
      this.#said = said || this.#said;
    } else {
      const whole = call.output && output ? `${call.output}\n${output}` : call.output || output;
      call.output = this.#relative(excerptFor(call, whole));
      this.#secrets.noticeOutput(output, call);
    }
  }

  /** Whether the next request is the person's answer to this work. */
  #isAnsweredBy(reaction: Reaction | undefined): boolean {
    if (reaction === undefined) return this.#stop === 'refusal';
    return reaction === 'corrected' || reaction === 'rejected';
  }

  #outcome(reaction: Reaction | undefined): Outcome {
    if (this.#success !== undefined) return this.#success ? 'accepted' : 'failed';
    if (reaction === 'rejected' || reaction === 'corrected') return reaction;
    if (this.#said) return 'corrected';
    if (reaction === 'accepted') return reaction;
    const wasStopped = this.#stop === 'refusal' || this.#stop === 'interrupt';
    return wasStopped && reaction !== 'resumed' ? 'rejected' : 'silent';
  }
}

function excerptFor({ actions, status }: Call, output: string): string {
  if (status === 'failed') return endsWithError(output, FAILED_OUTPUT);
  if (status === 'blocked' || actions.some(({ kind }) => kind === 'shell')) {
    return endsOf(output, SHELL_OUTPUT);
  }
  const [action] = actions;
  if (action?.kind !== 'tool') return '';
  return endsOf(output, action.general ? SHELL_OUTPUT : TOOL_OUTPUT);
}
