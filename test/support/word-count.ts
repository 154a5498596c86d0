export const SCRIPT = { path: 'scripts/count.sh', content: '#!/bin/sh\necho $(wc -w)\n' };
export const BROKEN_SCRIPT = { ...SCRIPT, content: '#!/bin/sh\necho $(wc -l)\n' };
export const TEST = {
  path: 'tests/test_count.sh',
  content: 'got=$(echo a b c | scripts/count.sh)\necho "wanted 3, got $got"\n[ "$got" = 3 ]\n',
};

/** A skill as an agent writes it, whose test verifies its script. */
export const wordCount = (changes = {}) => ({
  name: 'count-words',
  description: 'Counts the words of a manuscript. Use it when asked how long a chapter is.',
  instructions: 'Pipe the manuscript into scripts/count.sh.',
  files: [SCRIPT, TEST],
  ...changes,
});
