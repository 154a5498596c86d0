import { describe, expect, test } from 'vitest';
import { createProgram } from '../src/cli/program.ts';

const program = createProgram();
const withInner = (command) => [command, ...command.commands.flatMap(withInner)];
const lineOf = (command) =>
  command.parent ? `${lineOf(command.parent)} ${command.name()}` : command.name();

function examplesOf(command) {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return help.split('\nExamples:\n')[1]?.match(/wonted .*/g) ?? [];
}

/** The words that a shell would pass, up to a pipe or a redirection. */
function wordsOf(example) {
  const words = example.split(/ [|<>]/)[0].match(/(?:"[^"]*"|'[^']*'|\S)+/g);
  return words.slice(1).map((word) => word.replace(/["']/g, ''));
}

const commands = withInner(program);
let reached = '';
for (const command of commands.filter((it) => it.commands.length === 0)) {
  command.action(() => {
    reached = lineOf(command);
  });
}

describe.each(commands.slice(1).map((it) => [lineOf(it), it]))('%s', (line, command) => {
  test('has examples in its help, and each is right usage of it', () => {
    const examples = examplesOf(command);
    expect(examples).not.toEqual([]);
    for (const example of examples) {
      reached = '';
      program.parse(wordsOf(example), { from: 'user' });
      expect(reached).toContain(line);
    }
  });
});
