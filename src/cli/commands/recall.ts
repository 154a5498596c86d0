import { resolve } from 'node:path';
import { Command } from 'commander';
import { examples, withWonted } from '../define.ts';
import { present } from '../output.ts';

export const recall = new Command('recall')
  .description('find the skill for a request')
  .argument('<text...>', 'the request, as you would type it to your agent')
  .option('--cwd <folder>', 'the folder that you would be working in (default: this one)')
  .addHelpText('after', examples('recall "commit this"', 'recall 发布新版本 --cwd ~/code/shop'))
  .action(async (words: string[], { cwd = '.' }: { cwd?: string }, command: Command) => {
    const request = words.join(' ');
    const result = await withWonted((wonted) => wonted.recall(request, { cwd: resolve(cwd) }));
    await present(command, result, () => import('../views/recall.ts'));
  });
