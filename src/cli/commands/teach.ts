import { Command } from 'commander';
import type { TeachOptions, TeachPreview } from '../../library/teach/api.ts';
import { examples, mayAsk, typedPath, typedPaths, withWonted } from '../define.ts';
import { present, tellPlan } from '../output.ts';

interface Options extends Pick<TeachOptions, 'from' | 'last' | 'name' | 'global' | 'model'> {
  example?: string[];
}

export const teach = new Command('teach')
  .description('make a skill of a sentence, a file, an example or the work just done')
  .argument('[text...]', 'what to do, and when (default: you are asked, step by step)')
  .option('--from <file>', 'read it from a note, a checklist or a wonted.yaml', typedPath)
  .option('--example <document>', 'a document of the kind that it should write', typedPaths)
  .option('--last', 'take the steps of the work just finished in this project')
  .option('--name <name>', 'its name; that of a skill taught before replaces it')
  .option('--global', 'for every project, not only this one')
  .option('--no-model', 'read it by rule, even if a model is set')
  .addHelpText(
    'after',
    examples(
      `teach "Every Friday afternoon, write my weekly report from this week's commits"`,
      'teach --last "refresh the price list"',
      'teach --example reports/week-11.md',
    ),
  )
  .action(async (words: string[], { example, ...options }: Options, command: Command) => {
    const prompts = mayAsk(command) ? await import('../prompts.ts') : undefined;
    let text = words.join(' ');
    if (!text && !options.from && !options.last && !example) {
      if (!prompts) command.error('error: give a text, --from, --example or --last');
      text = await (await import('../teach-form.ts')).askForLesson();
    }

    const result = await withWonted((wonted) =>
      wonted.teach(text, {
        ...options,
        examples: example,
        cwd: process.cwd(),
        chooseProjects: prompts?.askProjectsToExclude,
        confirm: prompts ? showAndAsk : command.optsWithGlobals().yes,
      }),
    );
    await present(command, result, async () => {
      const { view, receipt } = await import('../views/teach.ts');
      return { view: prompts ? receipt : view };
    });
  });

async function showAndAsk(lesson: TeachPreview): Promise<boolean> {
  const { preview } = await import('../views/teach.ts');
  tellPlan(lesson, preview);
  return (await import('../prompts.ts')).askToKeep(lesson.name);
}
