import { expect, test } from 'vitest';
import { contradictions } from './existing.ts';
import { topicOf } from './preferences/preferences.ts';

function linesAgainst(quote, text) {
  const preference = { quote, topic: topicOf(quote), stated: true, remarks: [] };
  const found = contradictions(preference, [{ name: 'ship', description: '', text }]);
  return found.map(({ line }) => line);
}

test.each([
  ['never open PRs as drafts', 'Open a draft pull request.'],
  ['never add library stubs', 'Add a library stub for each client.'],
  ['不要发布草稿', '最後發布草稿。'],
])('"%s" is contradicted by "%s"', (quote, line) => {
  expect(linesAgainst(quote, `# Ship\n\n${line}\n`)).toEqual([line]);
});

test.each([
  ['never open draft PRs', 'Do not open a draft PR.'],
  ['never open draft PRs', 'Open a pull request.'],
  ['never create or run it', 'Tag the release.'],
])('"%s" is not contradicted by "%s"', (quote, line) => {
  expect(linesAgainst(quote, line)).toEqual([]);
});
