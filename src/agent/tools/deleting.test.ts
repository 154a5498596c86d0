import { expect, test } from 'vitest';
import { deletes } from './deleting.ts';

test.each([
  'rm notes',
  'make && /bin/rm -rf build',
  'for f in *.txt; do rm "$f"; done',
  'bash -c "cd a; rm b"',
  'ls | xargs -n1 rm',
  'find . -name "*.log" -delete',
  'find . -exec rm {} +',
  'git -C a reset --hard',
  'git clean -fd',
  'git checkout -- a',
  'git restore a',
  'git stash drop',
])('%s deletes', (line) => expect(deletes(line)).toBe(true));

test.each([
  'echo rm notes',
  'grep -r rm .',
  'find . -name "*.log"',
  'git commit -m clean',
  'git clean -nd',
  'git checkout -b next',
  'git restore --staged a',
  'git reset HEAD~',
  'git rm old',
  'git --version',
])('%s does not', (line) => expect(deletes(line)).toBe(false));
