import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inert } from '../text/inert.ts';
import { skillText } from './files.ts';
import { formatFaults } from './format.ts';
import { parseSkillText } from './parse.ts';
import { readProcedure } from './procedure-file.ts';
import { findBlock, renderSkill } from './render.ts';

const content = {
  description: 'Commits: use when asked to "commit".',
  lines: [{ text: '# Commit', episodes: [] }],
  evidenceLine: 'Seen 6 times.',
  procedure: {
    format: 1,
    scope: 'project',
    triggers: {},
    parameters: [{ name: 'message', type: 'string' }],
    steps: [{ id: 'commit', kind: 'shell', words: ['git', 'commit', '1', { slot: 'message' }] }],
  },
};

test('the block can be found again among the additions of its user', () => {
  const text = `${skillText(renderSkill('commit', content))}My own note.\n`;
  const { before, inside, after } = findBlock(text);
  expect(inside).toBe('\n# Commit\n\nSeen 6 times.\n');
  expect(before + inside + after).toBe(text);
  expect(findBlock(before + inside)).toBeUndefined();
});

test('wonted.yaml holds the procedure', () => {
  expect(readProcedure(renderSkill('commit', content))).toEqual({ procedure: content.procedure });
});

test('any description gives a valid skill that reads back the same', () => {
  const words = fc.array(fc.constantFrom('---', '-----', '"', '\\', ':', '#', '周报', '[a]', "'"));
  fc.assert(
    fc.property(words, (parts) => {
      const description = inert(['Use', ...parts].join(' '));
      const files = renderSkill('123', { ...content, description });
      expect(formatFaults('123', files)).toEqual([]);
      expect(parseSkillText(skillText(files))).toMatchObject({ name: '123', description });
    }),
  );
});
