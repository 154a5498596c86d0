import { expect, test } from 'vitest';
import { voiceOf } from '../../learn/write/voice.ts';
import { withParts } from './skill-text.ts';

const NO_STEPS = { steps: [], parameters: [], unsupported: [] };
const withLesson = (text) => withParts(text, { lessons: ['Sign first.'] }, NO_STEPS, voiceOf('en'));

test('a comment in a code block does not end its section', () => {
  const rules = '## What to know\n\n```sh\n# once a day\nmake clean\n```\n';
  const rest = '\n## More\n\nNothing.\n';
  expect(withLesson(rules + rest)).toBe(`${rules}- Sign first.\n${rest}`);
});

test('a heading in a code block starts no section', () => {
  const text = 'Write it like this:\n\n```md\n## What to know\n\n- Be brief.\n```\n';
  expect(withLesson(text)).toBe(`${text}\n## What to know\n\n- Sign first.\n`);
});

test('a numbered line in a code block is no step to replace', () => {
  const example = '```\n1. first\n2. second\n```\n';
  const step = { id: 'one', kind: 'shell', words: ['make'] };
  const workflow = { ...NO_STEPS, steps: [{ step }] };
  const text = withParts(`## Steps\n\n1. Build.\n${example}`, {}, workflow, voiceOf('en'));
  expect(text).toBe(`## Steps\n\n1. \`make\`\n${example}`);
});
