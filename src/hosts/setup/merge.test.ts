import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { stringify as toToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { stringify as toYaml } from 'yaml';
import { EDITORS } from './editor.ts';
import { hookGroup, hookLine, posixLine, serverEntry, splitLine } from './entries.ts';
import { ourCommands, withEntries } from './merge.ts';

const BINARY = "/opt/Jo's tools/cli.cjs";
const server = serverEntry('servers', ['node', BINARY, 'mcp']);
const handler = {
  command: posixLine(['node', BINARY, 'hook', 'any']),
};
const hooks = [hookGroup('Start', handler), hookGroup('Stop', handler, 'Bash')];

const command = fc.record({ command: fc.string() }, { noNullPrototype: true });
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const config = some({
  before: fc.array(fc.string()),
  hooks: some({ Stop: fc.array(command), Other: fc.array(command) }),
  servers: some({ other: command }),
  after: fc.string({ unit: 'grapheme' }),
});

test.each([
  ['json', (data) => JSON.stringify(data)],
  ['json', (data) => JSON.stringify(data, null, 4).replaceAll('\n', ' // why\r\n')],
  ['yaml', (data) => toYaml(data, { indentSeq: false })],
  ['yaml', (data) => toYaml(data, { collectionStyle: 'flow' })],
  ['toml', toToml],
])('adding our entries to any %s and removing them loses nothing', (format, print) => {
  const editor = EDITORS[format];
  const entries = format === 'toml' ? [server] : [...hooks, server];
  fc.assert(
    fc.property(config, (original) => {
      const merge = { editor, binaries: [BINARY], original };
      const added = withEntries(print(original), entries, merge);
      expect(ourCommands(editor.parse(added), [BINARY])).toHaveLength(entries.length);
      expect(withEntries(added, entries, merge)).toBe(added);
      const removed = withEntries(added, [], merge);
      expect(editor.parse(removed) ?? {}).toEqual(original);
      expect(removed.split('// why').length).toBe(print(original).split('// why').length);
    }),
  );
});

test("a user's hook in our group stays", () => {
  const [ours] = hooks[0].value.hooks;
  const text = JSON.stringify({ hooks: { Start: [{ hooks: [ours, { command: 'say' }] }] } });
  const removed = withEntries(text, [], { editor: EDITORS.json, binaries: [BINARY], original: {} });
  expect(JSON.parse(removed)).toEqual({ hooks: { Start: [{ hooks: [{ command: 'say' }] }] } });
});

test('a command line gives back its words, to a shell and to us', () => {
  const words = ['printf', '%s|', "Jo's $HOME", 'C:\\Program Files\\a', '`b` "c" *', '技能'];
  expect(splitLine(posixLine(words))).toEqual(words);
  expect(splitLine(hookLine({ hook: words, isWindows: true }))).toEqual(words);
  const printed = execFileSync('sh', ['-c', posixLine(words)], { encoding: 'utf8' });
  expect(printed).toBe(`${words.slice(2).join('|')}|`);
});
