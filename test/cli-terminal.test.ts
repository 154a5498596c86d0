import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, newAgent } from './support/agent.ts';
import { EXAMPLES, holdAnUpdate, lacks, newCli, skillTree } from './support/cli.ts';
import { scratch } from './support/scratch.ts';

const [ENTER, SPACE, DOWN, CONTROL_C] = ['\r', ' ', '\u001b[B', '\u0003'];
const PROJECTS_PROMPT = 'Learn from these projects?';
const COLOUR = /\[(3|4|9|10)\d[\d;]*m/;

describe.skipIf(lacks('script', '--version'))('at a terminal (script, of util-linux)', () => {
  test('the first learn lets the user untick a project', async () => {
    const { atTerminal, json } = newCli();
    const { status } = await atTerminal(['learn', EXAMPLES], [[PROJECTS_PROMPT, SPACE + ENTER]]);
    expect(status).toBe(0);
    expect(new Set(json('list').map(({ project }) => project))).toEqual(new Set(['jizhang']));
  });

  test('cancelling it stores nothing', async () => {
    const { atTerminal, json } = newCli();
    const { status } = await atTerminal(['learn', EXAMPLES], [[PROJECTS_PROMPT, CONTROL_C]]);
    expect(status).toBe(1);
    expect(json('learn').projects).toEqual([]);
  });

  test('--yes asks nothing, and progress is shown', async () => {
    const { screen } = await newCli().atTerminal(['learn', EXAMPLES, '--yes']);
    expect(screen).toMatch(/Reading files.*Learned \d+ skills/s);
  });

  test.each([
    ['approves', DOWN, 'active'],
    ['dismisses', DOWN + DOWN, 'archived'],
  ])('review %s a candidate', async (_, keys, state) => {
    const { atTerminal, json } = newCli();
    const [{ skill }] = json('learn', EXAMPLES, '--exclude', 'jizhang').pending;
    const answers = [
      [`What about ${skill.name}?`, keys + ENTER],
      ['2 of', CONTROL_C],
    ];
    await atTerminal(['review'], answers);
    expect(json('show', skill.name).state).toBe(state);
  });

  test('review lets the user read the update that it asks about', async () => {
    const cli = newCli();
    holdAnUpdate(cli);
    const answers = [
      ['What about tidy?', DOWN.repeat(3) + ENTER],
      ['Keep the lamp', CONTROL_C],
    ];
    expect((await cli.atTerminal(['review'], answers)).screen).toContain('Dust the shelf');
  });

  describe.each([
    [{}, true],
    [{ NO_COLOR: '1' }, false],
  ])('with %j, colour is %s', (variables, isColoured) => {
    test('in a list', async () => {
      const { atTerminal, run } = newCli(variables);
      run('add', skillTree({ tidy: 'Tidies a desk.' }));
      expect(COLOUR.test((await atTerminal(['list'])).raw)).toBe(isColoured);
    });

    test('in a prompt', async () => {
      const answers = [[PROJECTS_PROMPT, CONTROL_C]];
      const { raw } = await newCli(variables).atTerminal(['learn', EXAMPLES], answers);
      expect(COLOUR.test(raw)).toBe(isColoured);
    });

    test("on the agent's screen", async () => {
      const write = call('write_file', { path: join(scratch(), 'a.txt'), content: 'Hello.' });
      const { atTerminal } = await newAgent([write, 'That is all.'], variables);
      const { raw } = await atTerminal(['agent', 'write it'], [['Allow it', 'y']]);
      expect(raw).toContain('That is all.');
      expect(COLOUR.test(raw)).toBe(isColoured);
    });
  });
});
