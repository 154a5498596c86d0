import type { IndexEntry } from '../../recall/entry.ts';
import { rankerOf } from '../../recall/rank.ts';
import { basicSteps } from '../../skill/procedure/steps.ts';
import type { Procedure } from '../../skill/procedure.ts';

const MOST_REQUESTS = 20;

/** What a merged skill fails to do of all that one of its two parts did. */
export function replayFaults(merged: IndexEntry, part: IndexEntry): string[] {
  const { name } = part.skill;
  const kept = stepsOf(merged.procedure);
  const lacksSteps = stepsOf(part.procedure).some((step) => !kept.includes(step));
  const lost = lostRequests(merged, part);
  return [
    ...(lacksSteps ? [`it would lack steps of ${name}`] : []),
    ...(lost > 0 ? [`it would miss ${lost} of the requests that ${name} answers`] : []),
  ];
}

function stepsOf(procedure?: Procedure): string[] {
  const required = basicSteps(procedure?.steps ?? []).filter((step) => !step.optional);
  return required.map((step) => JSON.stringify({ ...step, id: '' }));
}

function lostRequests(merged: IndexEntry, part: IndexEntry): number {
  const keywords = [...(part.keywords ?? []), ...(part.procedure?.triggers.keywords ?? [])];
  const requests = [...keywords, ...part.requests.slice(-MOST_REQUESTS)];
  if (requests.length === 0) return 0;
  const [before, after] = [rankerOf([part]), rankerOf([merged])];
  const isLost = (request: string) =>
    before(request).decision !== 'none' && after(request).decision === 'none';
  return requests.filter(isLost).length;
}
