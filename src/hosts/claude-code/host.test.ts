import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../../test/support/library.ts';
import { scratch } from '../../../test/support/scratch.ts';
import { claudeCode } from './host.ts';

test('settings that are not UTF-8 do not keep its skills from being found', () => {
  const plugins = { 'desk@shop': [{ installPath: '/cache/desk' }] };
  const home = writeFiles(scratch(), {
    '.claude/plugins/installed_plugins.json': JSON.stringify({ plugins }),
    '.claude/settings.json': Buffer.from('{"model": "café"}', 'latin1'),
  });
  expect(claudeCode.skillPlaces({ env: {}, home })).toMatchObject({
    skills: [join(home, '.claude', 'skills')],
    plugins: ['/cache/desk'],
  });
});
