import { expect, test } from 'vitest';
import { greeter, greetingSuite, LESSON } from '../../../test/support/greeting.ts';
import { serveModel } from '../../../test/support/model-server.ts';
import { newUser } from '../../../test/support/rollouts.ts';
import { lacksSandbox } from '../../../test/support/sandbox.ts';
import { ruleCurator } from './baselines.ts';
import { groupsOf } from './groups.ts';
import { rollOut } from './rollouts.ts';
import { suiteExecutor } from './suite.ts';

test.skipIf(lacksSandbox)('the agent works with what the curator wrote', async () => {
  const suite = greetingSuite();
  const { env } = await serveModel([greeter]);
  const user = await newUser({ ...env, PATH: process.env.PATH });
  const executor = await suiteExecutor(user, suite);
  const groups = groupsOf(executor.tasks, { size: 2, seed: 1 });
  const curator = ruleCurator(() => [LESSON]);
  const [{ successes, curations }] = await rollOut({ user, executor }, groups, curator, {
    rollouts: 1,
  });

  expect(successes).toEqual([false, true]);
  expect(curations[0].prompt.prompt).toMatch(/Greet the guest.*out\.txt.*failure/s);
  expect(curations[0].prompt.prompt).not.toContain('ahoy');
});
