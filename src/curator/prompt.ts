import type { Call } from '../episode/episode.ts';
import { userMessage } from '../model/message.ts';
import { withoutMarkers } from '../skill/render.ts';
import { startOf } from '../text/excerpt.ts';
import { oneLine } from '../text/one-line.ts';
import { maskPrivate } from '../text/private.ts';
import { sum, unique } from '../text/tally.ts';
import { actionText, argumentsText } from './action-text.ts';
import { type CuratorCall, writeCalls } from './calls.ts';
import type { Case, Judgement, RecalledSkill } from './case.ts';

/** A call that the gate refused, or that the user dismissed. */
export interface RefusedCall {
  call: CuratorCall;
  reasons: string[];
}

const INSTRUCTIONS = `You keep an agent's skills: general, small, true to the work shown. \
Steps name only tools or commands that worked. Failures give lessons. One JSON call a line:
{"call":"skill_insert","name":"","description":"","steps":["tool",{"do":"command","why":""}],\
"not_for":"","lessons":[""]}
{"call":"skill_update","name":"","rename":""} with the fields to change
{"call":"skill_delete","name":"","reason":""}
{"call":"no_change"}`;

const DEFAULT_TOKENS = 6000;
const CHARACTERS_PER_TOKEN = 3;
/** Of a case's room. The trajectory gets what these leave. */
const SHARES = { task: 0.25, skills: 0.25, remark: 0.1 };
const SHORTEST_CALL = 36;
const SHORTEST_DETAIL = 20;
const LONGEST_CALL = 600;
const LONGEST_REFUSED = 400;
const MOST_REFUSED = 10;

/**
 * What the curator is asked, in use and in training alike. The history in `prompt` is masked and
 * marked as data already. The cases share about `tokens` between them.
 */
export function curationPrompt(
  cases: Case[],
  refused: RefusedCall[] = [],
  tokens = DEFAULT_TOKENS,
): { instructions: string; prompt: string } {
  const room = (tokens * CHARACTERS_PER_TOKEN) / Math.max(cases.length, 1);
  const shown = new Set<string>();
  const texts = cases.map((it) => caseText(it, room, shown));
  const history = [...texts, ...refusedText(refused)].join('\n\n');
  return { instructions: INSTRUCTIONS, prompt: userMessage({ history, prompt: 'Your calls:' }) };
}

function caseText({ episode, recalled, judgement }: Case, room: number, shown: Set<string>) {
  const remark = (text: string) => cut(text, room * SHARES.remark);
  const before = [
    `Task: ${cut(episode.request, room * SHARES.task)}`,
    ...recalled.map((skill) => skillLine(skill, (room * SHARES.skills) / recalled.length, shown)),
  ];
  const after = [
    ...(episode.correction ? [`User: ${remark(episode.correction)}`] : []),
    `Outcome: ${outcomeOf(judgement)}. ${remark(judgement.reason)}`,
  ];
  const left = room - sum([...before, ...after], (line) => line.length);
  return [...before, ...trajectory(episode.calls, left), ...after].join('\n');
}

function skillLine({ name, description, text }: RecalledSkill, room: number, shown: Set<string>) {
  const isKnown = shown.has(name);
  shown.add(name);
  const about = isKnown ? '' : `: ${cut(`${description} ${withoutMarkers(text)}`, room)}`;
  return `Skill ${name}${about}`;
}

function outcomeOf({ success }: Judgement): string {
  if (success === undefined) return 'unknown';
  return success ? 'success' : 'failure';
}

function trajectory(calls: Call[], room: number): string[] {
  const steps = calls.filter(({ actions }) => actions.some(({ kind }) => kind !== 'read'));
  const usual = sum(steps, (call) => callLine(call, 0).length) / Math.max(steps.length, 1);
  const most = Math.max(Math.floor(room / Math.max(usual, SHORTEST_CALL)), 2);
  const each = Math.min(room / Math.min(steps.length, most), LONGEST_CALL);
  const kept = placesToShow(steps, most);
  return steps.flatMap((call, at) => {
    if (kept.has(at)) return callLine(call, each);
    return kept.has(at - 1) ? '…' : [];
  });
}

/** A third for the start, up to a third for failures and what came next, and then the end. */
function placesToShow(steps: Call[], most: number): Set<number> {
  const places = [...steps.keys()];
  const start = places.slice(0, Math.ceil(most / 3));
  const trouble = places
    .slice(start.length)
    .filter((at) => steps[at]?.status === 'failed' || steps[at - 1]?.status === 'failed')
    .slice(0, Math.floor(most / 3));
  return new Set(unique([...start, ...trouble, ...places.toReversed()]).slice(0, most));
}

function callLine({ actions, status, output }: Call, room: number): string {
  const name = cut(actions.map(actionText).join(' && '), Math.max(room * 0.6, 2 * SHORTEST_CALL));
  const mark = status === 'ok' || status === 'unknown' ? '' : ` [${status}]`;
  const detail = (text: string, length: number, open: string, close = '') =>
    text && length >= SHORTEST_DETAIL ? open + cut(text, length) + close : '';
  const args = detail(actions.map(argumentsText).join(''), (room - name.length) / 2, '(', ')');
  const result = detail(output, room - name.length - args.length, ' -> ');
  return `- ${name}${args}${mark}${result}`;
}

function refusedText(refused: RefusedCall[]): string[] {
  const lines = refused
    .slice(-MOST_REFUSED)
    .map(({ call, reasons }) => cut(`${reasons[0]}: ${writeCalls([call])}`, LONGEST_REFUSED));
  return lines.length > 0 ? [['Turned down before:', ...lines].join('\n')] : [];
}

/** Masked before the cut, which could leave half an address. Double quotes cost an escape. */
function cut(text: string, length: number): string {
  const line = oneLine(maskPrivate(text)).replaceAll('"', "'");
  return startOf(line, Math.floor(length));
}
