import { Command, Option } from 'commander';
import type { ProjectSummary } from '../../library/reports.ts';
import { examples, mayAsk, repeatable, typedPaths, withWonted } from '../define.ts';
import { tuneEngine } from '../engine.ts';
import { present, tellProblems } from '../output.ts';
import { clearProgress, showProgress } from '../progress.ts';

interface Options {
  exclude?: string[];
  catchUp?: boolean;
}

export const learn = new Command('learn')
  .description('learn skills from the history of your agents')
  .argument(
    '[path...]',
    "files or folders of history (default: your agents' own folders)",
    typedPaths,
  )
  .option('--exclude <project>', 'leave out a project from now on, by name or folder', repeatable)
  // For the hook's background run.
  .addOption(new Option('--catch-up').hideHelp())
  .addHelpText('after', examples('learn', 'learn ./logs --exclude client-site'))
  .action(async (paths: string[], { exclude, catchUp }: Options, command: Command) => {
    await tuneEngine();
    if (catchUp) {
      process.stdout.write(JSON.stringify(await withWonted((wonted) => wonted.catchUp())));
      return;
    }
    const report = await withWonted((wonted) =>
      wonted.learn({
        paths: paths.length > 0 ? paths : undefined,
        exclude,
        chooseProjects: mayAsk(command) ? chooseProjects : undefined,
        onProgress: showProgress,
      }),
    ).finally(clearProgress);

    await present(command, report, () => import('../views/learn.ts'));
    tellProblems(report.problems);
    if (report.files.read + report.files.unchanged === 0 && report.problems.length > 0) {
      throw new Error('No history could be read.');
    }
  });

async function chooseProjects(projects: ProjectSummary[]): Promise<string[]> {
  clearProgress();
  const { askProjectsToExclude } = await import('../prompts.ts');
  return askProjectsToExclude(projects);
}
