import type { Call, Episode } from '../../episode/episode.ts';
import { hasRun } from '../../episode/episode.ts';
import { visible } from '../../text/inert.ts';
import { oneLine } from '../../text/one-line.ts';
import { maskPrivate } from '../../text/private.ts';
import { inputOf } from './record.ts';

export interface Claim {
  success: boolean;
  step?: number;
  quote: string;
}

/** A letter or two can be found in any result. */
const MIN_QUOTE_LENGTH = 4;

/** Why the episode does not bear a model's claim out. Undefined if it does. */
export function flawIn({ success, step, quote }: Claim, { calls }: Episode): string | undefined {
  if (step === undefined) return 'it cites no step';
  const call = calls[step - 1];
  if (!call) return `there is no step ${step}`;
  if (!hasRun(call)) return `step ${step} never ran`;
  if (success && call.status === 'failed') return `step ${step} failed`;

  const result = comparable(call.output);
  const cited = comparable(quote);
  if (result === '' && cited === '') {
    return statusShows(call, success) ? undefined : `step ${step} has no result`;
  }
  const isQuoted = cited.length >= Math.min(MIN_QUOTE_LENGTH, result.length);
  if (!isQuoted || !result.includes(cited)) return `step ${step} does not hold what it quotes`;
  // `echo "all tests pass"` is a claim like any other.
  const isEcho = success && comparable(inputOf(call)).includes(cited);
  return isEcho ? `step ${step} only repeats the agent's own words` : undefined;
}

/** Some calls say nothing when they work. To have read a file or a skill is no result. */
function statusShows({ status, actions }: Call, success: boolean): boolean {
  if (!success) return status === 'failed';
  return status === 'ok' && actions.some(({ kind }) => kind !== 'read' && kind !== 'skill');
}

/** The model saw the text masked, and with a mark on each line. */
function comparable(text: string): string {
  const unmarked = maskPrivate(visible(text)).replace(/^[> ]+/gm, '');
  return oneLine(unmarked).toLowerCase();
}
