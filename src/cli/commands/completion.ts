import { Argument, Command } from 'commander';
import { SCRIPTS } from '../completion/scripts.ts';
import { examples } from '../define.ts';

export const completion = new Command('completion')
  .description("print the script that completes Wonted's commands in your shell")
  .addArgument(new Argument('<shell>', 'your shell').choices(Object.keys(SCRIPTS)))
  .addHelpText(
    'after',
    examples(
      'completion bash >> ~/.bashrc',
      'completion fish > ~/.config/fish/completions/wonted.fish',
    ),
  )
  .action((shell: keyof typeof SCRIPTS) => void process.stdout.write(SCRIPTS[shell]));

/** What those scripts call. */
export const complete = new Command('complete')
  .description('list what may stand for the last of these words')
  .argument('<word...>', 'the command line so far, after --')
  .addHelpText('after', examples('complete -- show op'))
  .action(async (words: string[], _, command: Command) => {
    const { suggest } = await import('../completion/suggest.ts');
    const suggestions = await suggest(command.parent ?? command, words);
    process.stdout.write(suggestions.map(({ word, about }) => `${word}\t${about}\n`).join(''));
  });
