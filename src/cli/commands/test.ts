import { Command } from 'commander';
import { examples, withWonted } from '../define.ts';
import { present } from '../output.ts';

export const test = new Command('test')
  .description("run a skill's tests in the sandbox")
  .argument('<name>', 'the name of the skill')
  .addHelpText('after', examples('test count-words'))
  .action(async (name: string, _, command: Command) => {
    const result = await withWonted((wonted) => wonted.test(name));
    await present(command, result, () => import('../views/test.ts'));
    if (result.status === 'failed') throw new Error(`${name} failed its tests.`);
  });
