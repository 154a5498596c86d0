import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toJSONSchema } from 'zod/mini';
import { procedureSchema } from './procedure/schema.ts';
import { procedureYaml } from './procedure/write.ts';
import { parseProcedure } from './procedure-file.ts';
import { renderProcedure } from './wording/procedure.ts';

const example = (name) => {
  const path = new URL(`../../examples/skills/${name}/wonted.yaml`, import.meta.url);
  return parseProcedure(readFileSync(path, 'utf8'));
};

test('the published JSON Schema is that of the code (`npx vitest -u` writes it anew)', async () => {
  const schema = { title: 'wonted.yaml', ...toJSONSchema(procedureSchema, { target: 'draft-7' }) };
  const text = `${JSON.stringify(schema, null, 2)}\n`;
  await expect(text).toMatchFileSnapshot('../../wonted.schema.json');
});

test.each([
  ['steps:\n  - run: ls\n  - rnu: ls', 'line 3, steps: a step needs one of run, tool'],
  ['steps:\n  - run: ls\n    fodler: a', 'line 3, steps.fodler: there is no such key'],
  ['steps:\n  - if: "true"', 'line 2, steps.then: it is missing'],
  [
    'steps:\n  - if: "true"\n    then:\n      - output: [a]',
    'line 4, steps.then.output: it must be text',
  ],
  ['steps:\n  - output: {{today}}', 'in quotes, if it starts with a brace'],
  ['parameters:\n  n: {type: int}', 'line 2, parameters.n.type: it must be string or number'],
  [
    'steps:\n  - run: echo {{late}}\n  - {id: late, run: ls}',
    'line 2, steps.run: nothing is called late',
  ],
  [
    'steps:\n  - {each: "[1]", do: []}\n  - output: "{{item}}"',
    'line 3, steps.output: nothing is called item',
  ],
  [
    'steps:\n  - {id: a, run: ls}\n  - {id: a, run: ls}',
    'line 3, steps.id: something else is called a',
  ],
  ['steps:\n  - run: ls | wc', '| needs a shell'],
  ['steps:\n  - run: echo "a', 'a " is not closed'],
  ['steps:\n  - run: env A=1 bash -lc "echo {{today}}"', 'a value would become code'],
  ['steps:\n  - run: node --eval={{today}}', 'a value would become code'],
  ['steps:\n  - run: bash -e -c "echo {{today}}"', 'a value would become code'],
  ['steps:\n  - run: sh -ce -- {{today}}', 'a value would become code'],
  ['steps:\n  - run: python3 -c{{today}}', 'a value would become code'],
  ['steps:\n  - run: node -r a.js -e {{today}}', 'a value would become code'],
  ['steps:\n  - {run: sh -e, input: "echo {{today}}"}', 'a value would become code'],
  ['steps:\n  - run: |\n      rm a\n      ls b', 'Give each line a step of its own'],
  ['steps:\n  - run: ls "$HOME/a"', '$ needs a shell'],
  ['steps:\n  - run: cd src', 'Give each step a folder'],
  ['steps:\n  - {run: ls, folder: "{{today}}"}', 'steps.folder: a folder takes no values'],
  ['steps:\n  - run: git commit -m "fix: a"', 'line 2: a text with ": " in it needs quotes'],
  ['steps:\n  - {if: "{{today}} == 1", then: []}', 'write its names without braces'],
  ['checks:\n  - says: a\n    holds: output.matches("a")', 'line 3, checks.holds: matches()'],
  ['checks:\n  - says: a\n    holds: "[1].all(n, m > n)"', 'nothing is called m'],
  ['checks:\n  - says: a\n    holds: output ==', 'line 3, checks.holds: '],
  ['scope: global\nsteps: [', 'line 2: '],
])('%j is refused with its place', (text, message) => {
  expect(parseProcedure(text).fault).toContain(message);
});

test.each([
  `run: sh -c 'echo "$1"' sh {{today}}`,
  'run: python a.py -c {{today}}',
  'run: python -m pytest -p {{today}}',
  'run: bash -e {{skill}}/a.sh {{today}}',
  '{run: node a.js, input: "{{today}}"}',
  'run: |\n      grep "a$" \\\n        {{today}}\n',
])('a value is only an argument in %j', (step) => {
  expect(parseProcedure(`steps:\n  - ${step}`).fault).toBeUndefined();
});

test('what looks like a number stays as it was typed, where it is text', () => {
  const { parameters, steps } = parseProcedure(`parameters: {v: {type: string, default: 1.10}}
steps: [run: [chmod, 0755, 1e3], run: true, {tool: a, with: {run: 1}}]`).procedure;
  expect(parameters[0].default).toBe('1.10');
  expect(steps).toMatchObject([
    { words: ['chmod', '0755', '1e3'] },
    { words: ['true'] },
    { args: { run: 1 } },
  ]);
});

test.each(['meeting-minutes', 'weekly-report', 'report-section'])(
  '%s is written as it is read',
  (name) => {
    const { procedure, fault } = example(name);
    expect(fault).toBeUndefined();
    expect(parseProcedure(procedureYaml(procedure))).toEqual({ procedure });
  },
);

test('the words of any command are written as they are read', () => {
  const piece = fc.constantFrom(...`' " \\ $ | # * a 周 {{a}} {{!a}} {{.Name}} \n`.split(' '), ' ');
  const literal = fc.array(piece).map((pieces) => pieces.join(''));
  const slot = literal.map((prefix) => ({ slot: 'a', prefix: prefix || undefined }));
  fc.assert(
    fc.property(fc.array(fc.oneof(literal, slot)), (words) => {
      const steps = [{ id: 'step-1', kind: 'shell', words: ['echo', ...words] }];
      const procedure = {
        format: 1,
        scope: 'global',
        triggers: {},
        parameters: [{ name: 'a', type: 'string' }],
        steps,
      };
      expect(parseProcedure(procedureYaml(procedure))).toEqual({ procedure });
    }),
    { seed: 5 },
  );
});

test('a procedure is put into words, in either language', () => {
  const { procedure } = example('weekly-report');
  const english = renderProcedure(procedure).join('\n');
  expect(english).toContain('- `<to>`: Who gets it by mail (by default `""`)');
  expect(english).toContain('1. Follow the `recent-commits` skill (this gives `<commits>`)');
  expect(english).toContain('5. If `to != ""`:\n   1. `mail -s \'Weekly report, \'<today> <to>`');
  expect(english).toContain('## Check the result\n\n- It has at least one item');
  const chinese = renderProcedure({ ...procedure, description: '写周报' }).join('\n');
  expect(chinese).toContain('1. 按 `recent-commits` 技能执行（结果记为 `<commits>`）');
});
