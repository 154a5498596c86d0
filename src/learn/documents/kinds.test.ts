import { expect, test } from 'vitest';
import { kindAskedIn } from './kinds.ts';

test.each([
  ['Write my weekly report: we signed Zorvex', /^Write my weekly report:?$/],
  ['帮我写这周的周报：签下了苍岚', /^帮我写这周的周报：?$/],
])('%s asks for a weekly report, in a clause without its facts', (request, clause) => {
  expect(kindAskedIn(request)).toEqual({
    kind: expect.objectContaining({ en: 'weekly report' }),
    clause: expect.stringMatching(clause),
  });
});
