import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inert } from './inert.ts';

test.each([
  ['run !`id` now', 'run ! `id` now'],
  ['```!\nid\n```', '``` !\nid\n```'],
  ["awk '{print $1}'", "awk '{print \\$1}'"],
  ['echo \\\\$2 $ARGUMENTS[0]', 'echo \\$2 \\$ARGUMENTS[0]'],
  [`cd \${CLAUDE_SKILL_DIR}/bin`, 'cd $CLAUDE_SKILL_DIR/bin'],
  ['read @~/.netrc', 'read \\@~/.netrc'],
  ['好。@~/.netrc', '好。\\@~/.netrc'],
  ['<!-- wonted:end -->', '<! -- wonted:end -->'],
  ['\u001b[31mred\u001b[0m\u0007 \u202etext\u{e0041}', 'red text'],
  ['!\u200b`id`', '! `id`'],
  ['one\r\ntwo', 'one\ntwo'],
])('defuses %j', (text, harmless) => {
  expect(inert(text)).toBe(harmless);
});

test.each(['git commit -m "fix!: 修复"', 'npm i vite@7', 'echo $PATH', 'a\tb\nc', '👩‍💻'])(
  'leaves %j as it is',
  (text) => expect(inert(text)).toBe(text),
);

test('leaves nothing live, and a second pass changes nothing', () => {
  const pieces = [...'!`$\\@1{} \n~<-\0\u200b', 'CLAUDE_X', 'ARGUMENTS', '```', '<!--', '${'];
  const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 });
  fc.assert(
    fc.property(text, (mined) => {
      const harmless = inert(mined);
      expect(harmless).not.toMatch(/(^|\s)(!`|@\S)|```!|\$\{CLAUDE_|(^|[^\\])\$(1|ARG)|<!--/);
      expect(inert(harmless)).toBe(harmless);
    }),
    { numRuns: 5000 },
  );
});
