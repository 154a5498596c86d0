import type { Episode } from '../episode/episode.ts';
import type { Decision } from '../library/api/curator.ts';
import { publishPending } from '../library/publishing/sync.ts';
import { transact, type Workspace } from '../library/workspace.ts';
import { enact, refusal } from './apply/enact.ts';
import { workOf } from './apply/work.ts';
import { type ReadCall, writeCalls } from './calls.ts';
import type { Case } from './case.ts';
import type { RefusedCall } from './prompt.ts';

export interface ApplyOptions {
  /** The id of the cases' project. Work from a plain message log has none. */
  project?: string;
  /** Work that went well, that no skill guided and that the curator did not see, for replay. */
  heldOut?: Episode[];
  /** These are refused again. */
  refused?: RefusedCall[];
  /** For a scratch library: what would wait for review goes into use. Refusals still hold. */
  skipReview?: boolean;
}

export type CallResult = Decision & { call: ReadCall };

const MOST_CALLS = 12;
const TOO_MANY = `one reply may make ${MOST_CALLS} calls`;

/** Takes each call through the gate, in order, and publishes what changed. */
export async function applyCalls(
  workspace: Workspace,
  cases: Case[],
  calls: ReadCall[],
  { project, heldOut, refused = [], skipReview }: ApplyOptions = {},
): Promise<CallResult[]> {
  const shown = cases.map(({ episode }) => episode);
  const context = { ...workOf(shown, heldOut), project, skipReview };
  const turnedDown = new Set(refused.map(({ call }) => writeCalls([call])));

  async function decide(inside: Workspace, call: ReadCall, place: number): Promise<Decision> {
    if (call.call === 'invalid') return { outcome: 'invalid', reasons: [call.cause] };
    if (call.call === 'no_change') return { outcome: 'applied', reasons: [] };
    // It is not refused, because a refusal is remembered and this call has not been judged.
    if (place >= MOST_CALLS) return { outcome: 'invalid', reasons: [TOO_MANY] };
    if (turnedDown.has(writeCalls([call]))) return refusal('it was turned down before');
    return enact(inside, call, context);
  }

  const results = await transact(workspace, async (inside) => {
    const decided: CallResult[] = [];
    for (const [place, call] of calls.entries()) {
      decided.push({ call, ...(await decide(inside, call, place)) });
    }
    return decided;
  });
  await publishPending(workspace);
  return results;
}
