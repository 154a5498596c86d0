import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PROCEDURE_FILE, skillText, textIn } from './files.ts';
import { formatFaults } from './format.ts';
import { withSkillText } from './from-procedure.ts';
import { parseSkillText } from './parse.ts';
import { allSteps, stepId } from './procedure/steps.ts';
import { procedureYaml } from './procedure/write.ts';
import { readProcedure } from './procedure-file.ts';
import { BLOCK_END } from './render.ts';

const PIECES = `a 周 1.10 007 true null ~ --- # : ' " \\ $ | * \` {{p}} {{!p}} { } ##`.split(' ');
const joined = (...more) =>
  fc.string({
    unit: fc.constantFrom(...PIECES, ' ', BLOCK_END, ...more),
    minLength: 1,
    maxLength: 5,
  });
const literal = joined('\n', '\r\n', '\t', '\n## ');
const maybe = (value) => fc.option(value, { nil: undefined });
const record = (fields) => fc.record(fields, { noNullPrototype: true });
const fields = (value) =>
  fc.dictionary(fc.constantFrom('run', 'type', 'with', '1', 'a b'), value, {
    noNullPrototype: true,
    maxKeys: 2,
  });
const few = (item) => fc.array(item, { maxLength: 3 });

const slot = record({
  slot: fc.constantFrom('p', 'p.a'),
  prefix: maybe(literal),
  rest: maybe(literal),
});
const text = fc.oneof(literal, slot);
const scalar = fc.oneof(literal, fc.integer(), fc.boolean());
const value = fc.oneof(
  scalar,
  slot,
  record({ list: few(scalar) }),
  record({ map: fields(scalar) }),
);

const stepOf = (kind, parts) =>
  record({ kind: fc.constant(kind), optional: maybe(fc.constant(true)), ...parts });
const plainStep = fc.oneof(
  stepOf('shell', {
    words: few(text).map((words) => ['echo', ...words]),
    input: maybe(text),
    parse: maybe(fc.constantFrom('lines', 'json')),
  }),
  stepOf('tool', { tool: fc.constant('mcp__a__b'), args: fields(value) }),
  stepOf('skill', { name: fc.constant('other'), args: fields(value) }),
  stepOf('model', { prompt: text, returns: maybe(fields(fc.constantFrom('string', ['number']))) }),
  stepOf('output', { text }),
  stepOf('edit', { path: literal }),
  stepOf('slash', { name: fc.constant('review'), args: maybe(fc.constant('--all 周')) }),
);
const step = fc.oneof(
  plainStep,
  stepOf('decision', {
    condition: fc.constant('p != ""'),
    steps: few(plainStep),
    otherwise: few(plainStep),
  }),
  stepOf('loop', { list: fc.constant('[1, 2]'), item: fc.constant('n'), steps: few(plainStep) }),
);

function numbered(steps) {
  const copy = structuredClone(steps);
  for (const [at, each] of allSteps(copy).entries()) each.id = stepId(at);
  return copy;
}

const procedure = record({
  format: fc.constant(1),
  description: joined().map((words) => `Does ${words}.`),
  scope: fc.constantFrom('project', 'global'),
  triggers: record({ keywords: maybe(few(literal)), files: maybe(few(literal)) }),
  parameters: fc.tuple(
    record({
      name: fc.constant('p'),
      type: fc.constant('string'),
      description: maybe(literal),
      default: maybe(literal),
    }),
  ),
  steps: few(step).map(numbered),
  style: maybe(fields(literal)),
  checks: maybe(few(record({ says: literal }))),
});

const folderOf = (yaml) =>
  withSkillText([{ path: PROCEDURE_FILE, content: Buffer.from(yaml) }], 'greet');
const onWindows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;

test('any procedure is read as it was written, also when it is saved on Windows', () => {
  const property = fc.property(procedure, (written) => {
    const yaml = procedureYaml(written);
    expect(readProcedure(folderOf(yaml))).toEqual({ procedure: written });
    expect(readProcedure(folderOf(onWindows(yaml)))).toEqual({ procedure: written });
  });
  fc.assert(property, { numRuns: 60 });
});

test('any procedure gives a valid SKILL.md', () => {
  const property = fc.property(procedure, (written) => {
    const files = folderOf(procedureYaml(written));
    expect(formatFaults('greet', files)).toEqual([]);
    const { description } = parseSkillText(skillText(files));
    expect(description).toBe(written.description.replace(/ +/g, ' '));
  });
  fc.assert(property, { numRuns: 60 });
});

test('the SKILL.md of a changed procedure keeps nothing of the old one', () => {
  const property = fc.property(procedure, procedure, (old, changed) => {
    const [, oldText] = folderOf(procedureYaml(old));
    const [yaml, fresh] = folderOf(procedureYaml(changed));
    expect(skillText(withSkillText([yaml, oldText], 'greet'))).toBe(textIn(fresh));
  });
  fc.assert(property, { numRuns: 60 });
});
