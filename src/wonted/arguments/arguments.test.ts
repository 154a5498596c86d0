import { describe, expect, it } from 'vitest';
import { openHome, skillFile, writeFiles } from '../../../test/support/library.ts';
import { scratch } from '../../../test/support/scratch.ts';
import { move, open, repair, WontedError } from '../../index.ts';

const scratchHome = () => openHome({ env: { HOME: scratch(), USERPROFILE: scratch() } });

/** Each function of an object and of its groups, by its dotted name. */
function callsOf(holder, prefix = '') {
  return Object.entries(holder).flatMap(([key, value]) => {
    if (typeof value === 'function') return [[prefix + key, value]];
    return typeof value === 'object' ? callsOf(value, `${key}.`) : [];
  });
}

const WITHOUT_ARGUMENTS = new Set(
  `list offers silences overview savings review exportAll sessions profile.projects curator.runs
  catchUp doctor tick revision close forTeam config.list jobs.stop team.status team.leave
  tokens.list`.split(/\s+/),
);
const MAY_GO_WITHOUT = new Set(
  `learn chat transcript graph tidy search stats profile.list curator.run install uninstall
  jobs.start team.sync`.split(/\s+/),
);

async function failureOf(call) {
  try {
    await call();
  } catch (error) {
    return error instanceof WontedError ? `${error.code}: ${error.message}` : String(error);
  }
}

describe('a call from untyped code', () => {
  it.each([[null], [7], [true], [() => {}], [[7]]])('refuses %o in every call', async (wrong) => {
    const wonted = await scratchHome();
    const holders = [wonted, wonted.forUser('her'), wonted.forTeam(), await wonted.forAgent({})];
    const calls = [...holders, { open, move, repair }].flatMap((holder) => callsOf(holder));
    for (const [name, call] of calls) {
      if (WITHOUT_ARGUMENTS.has(name) || name === 'forUser') continue;
      expect(await failureOf(() => call(wrong))).toContain(`bad-input: ${name}(): `);
    }
  });

  it('refuses a missing argument in every call that needs one', async () => {
    const wonted = await scratchHome();
    for (const [name, call] of callsOf(wonted)) {
      if (WITHOUT_ARGUMENTS.has(name) || MAY_GO_WITHOUT.has(name)) continue;
      expect(await failureOf(call), name).toMatch(/^bad-input: /);
    }
  });

  it.each([
    ['add(): paths must be an array, but is a string.', (it) => it.add('x')],
    ['add(): paths[1] must be a string, but is null.', (it) => it.add(['x', null])],
    ['recall(): request must be a string, but is missing.', (it) => it.recall()],
    ['recall(): options must be an object, but is a string.', (it) => it.recall('go', '/work')],
    ['forAgent(): options must be an object, but is missing.', (it) => it.forAgent()],
    ['learn(): options.paths must be an array, but is a string.', (it) => it.learn({ paths: 'x' })],
    ['learn(): options must be an object, but is an array.', (it) => it.learn(['x'])],
    ['note(): text must be a string, but is missing.', (it) => it.note('ship')],
    ['undo(): options.to must be a number, but is NaN.', (it) => it.undo('ship', { to: NaN })],
    ['show(): name must be a string, but is a promise.', (it) => it.show(Promise.resolve('ship'))],
    [
      'forget(): options.everything must be a boolean, but is a string.',
      (it) => it.forget({ everything: 'false' }),
    ],
    [
      'run(): options.tools.mail must be an object, but is a function.',
      (it) => it.run('ship', { tools: { mail() {} } }),
    ],
    [
      'send(): signal must be an AbortSignal, but is an object.',
      async (it) => (await it.chat()).send('go', new AbortController()),
    ],
    [
      'report(): outcome must be an object, but is a boolean.',
      async (it) => (await it.forConversation({ user: 'her', id: 'first' })).report(true),
    ],
    [
      'open(): options.testsRun must be one of: here, workers, nowhere.',
      () => open({ home: scratch(), testsRun: 'never' }),
    ],
  ])('says that %s', async (message, call) => {
    const wonted = await scratchHome();
    expect(await failureOf(() => call(wonted))).toBe(`bad-input: ${message}`);
  });

  it('takes undefined for an option that is left out', async () => {
    const wonted = await scratchHome();
    const text = skillFile('ship', 'Ship the package to the registry.');
    await wonted.add([writeFiles(scratch(), { 'ship/SKILL.md': text })]);
    const { matches } = await wonted.recall('ship the package', { cwd: undefined });
    expect(matches).toHaveLength(1);
  });
});
