import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { textIn } from '../../../skill/files.ts';
import { withSkillText } from '../../../skill/from-procedure.ts';
import { mergeSkill } from './files.ts';
import { mapSides } from './lists.ts';

function merge(path, sides, winner = 'theirs') {
  const all = mapSides(sides, (text) => [{ path, content: Buffer.from(text) }]);
  const { files, conflicts } = mergeSkill(all, winner);
  return { text: textIn(files[0]), conflicts };
}

function mergeYaml(sides) {
  const { text, conflicts } = merge(
    'wonted.yaml',
    mapSides(sides, (it) => stringify(it)),
  );
  return { ...parse(text), conflicts };
}

const runs = (...commands) => ({ steps: commands.map((run) => ({ run })) });

test('extra steps survive wherever they stand, whichever step the team changes', () => {
  const place = fc.nat({ max: 3 });
  fc.assert(
    fc.property(place, place, (extra, changed) => {
      const base = ['a', 'b', 'c', 'd'];
      const theirs = base.with(changed, 'theirs');
      const withExtra = (commands) => runs(...commands.toSpliced(extra + 1, 0, 'mine'));
      const merged = mergeYaml({
        base: runs(...base),
        mine: withExtra(base),
        theirs: runs(...theirs),
      });
      expect(merged).toMatchObject({ ...withExtra(theirs), conflicts: [] });
    }),
    { numRuns: 20 },
  );
});

test('two changes of one step merge, unless they are in the same field', () => {
  const sides = { base: runs('a'), theirs: runs('b') };
  const optional = mergeYaml({ ...sides, mine: { steps: [{ run: 'a', optional: true }] } });
  expect(optional).toMatchObject({ steps: [{ run: 'b', optional: true }], conflicts: [] });
  expect(mergeYaml({ ...sides, mine: runs('c') }).conflicts).toEqual(['steps.run in wonted.yaml']);
});

test("the user's style and usual values outlast a change of the team's", () => {
  const taste = (it) => ({ style: { tone: it }, parameters: { to: { default: it } } });
  const merged = mergeYaml({ base: taste('a'), mine: taste('b'), theirs: taste('c') });
  expect(merged).toMatchObject({ ...taste('b'), conflicts: [] });
});

test('a step whose input has gone, or has become another, is a conflict', () => {
  const mine = runs('a', 'echo {{step-1}}');
  expect(mergeYaml({ base: runs('a'), mine, theirs: runs('new', 'a') }).conflicts).toHaveLength(1);
  const parameters = { to: {} };
  const using = { parameters, ...runs('a', 'echo {{to}}') };
  const base = { parameters, ...runs('a') };
  expect(mergeYaml({ base, mine: using, theirs: runs('a') }).conflicts).toHaveLength(1);
});

test('a SKILL.md that is rendered from the procedure is numbered anew', () => {
  const sides = { base: runs('a'), mine: runs('a', 'mine'), theirs: runs('new', 'b') };
  const skillOf = (procedure) => {
    const content = Buffer.from(stringify({ description: 'Does it.', ...procedure }));
    return withSkillText([{ path: 'wonted.yaml', content }], 'do-it');
  };
  const { files, conflicts } = mergeSkill(mapSides(sides, skillOf), 'theirs');
  const page = (all) => textIn(all.find(({ path }) => path === 'SKILL.md'));
  expect([page(files), conflicts]).toEqual([page(skillOf(runs('new', 'b', 'mine'))), []]);
});

test("an editor's line ends are no change, and an addition is never doubled", () => {
  const sides = { base: 'a\nb\n', mine: '\ufeffa\r\nb\r\nmine', theirs: 'a\nB\nmine\n' };
  expect(merge('notes.md', sides)).toEqual({ text: 'a\nB\nmine\n', conflicts: [] });
});

test('changes that touch in a program are a conflict, which the winner decides', () => {
  const sides = { base: 'a\n', mine: 'a\nmine\n', theirs: 'b\n' };
  expect(merge('run.sh', sides, 'mine')).toEqual({ text: 'a\nmine\n', conflicts: ['run.sh'] });
});
