import { expect, test } from 'vitest';
import { habitsInUse, unguidedDeliveries } from './guided.ts';

const habit = { key: 'document:weekly report', marks: [], formerNames: ['weekly-report'] };
const renamed = [{ name: 'friday-note', state: 'active', habit }];

function deliveryGuidedBy(...guidedBy) {
  const episode = { guidedBy, calls: [] };
  return { origin: episode, episode };
}

test('work that a skill guided under an earlier name is still its own', () => {
  const [guided, free] = [deliveryGuidedBy('weekly-report'), deliveryGuidedBy()];
  expect(unguidedDeliveries([guided, free], renamed)).toEqual([free]);
  expect(habitsInUse([guided.episode], renamed)).toEqual(new Set([habit.key]));
});
