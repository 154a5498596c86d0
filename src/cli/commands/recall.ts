import { resolve } from 'node:path';
import { Command } from 'commander';
import { examples, typedPath, typedPaths, withWonted } from '../define.ts';
import { present } from '../output.ts';

interface Options {
  cwd?: string;
  file?: string[];
  explain?: true | string;
}

export const recall = new Command('recall')
  .description('find the skill for a request')
  .argument('[text...]', 'the request, as you would type it to your agent')
  .option(
    '--cwd <folder>',
    'the folder that you would be working in (default: this one)',
    typedPath,
  )
  .option('--file <path>', 'a file that is open; give it once for each', typedPaths)
  .option('--explain [name]', "show each route's evidence, and why this skill lost")
  .addHelpText(
    'after',
    examples(
      'recall "commit this"',
      'recall 发布新版本 --cwd ~/code/shop',
      'recall "ship it" --explain commit-changes',
    ),
  )
  .action(
    async (words: string[], { cwd = '.', file: files, explain }: Options, command: Command) => {
      // In `recall --explain "ship it"`, the option has taken the request for a name.
      const isRequest = words.length === 0 && typeof explain === 'string';
      if (words.length === 0 && !isRequest) {
        command.error("error: missing required argument 'text'");
      }
      const request = isRequest ? explain : words.join(' ');
      const options = { cwd: resolve(cwd), files, explain: isRequest || explain };
      const result = await withWonted((wonted) => wonted.recall(request, options));
      await present(command, result, () => import('../views/recall.ts'));
    },
  );
