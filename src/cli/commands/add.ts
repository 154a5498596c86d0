import { Command } from 'commander';
import { examples, typedPaths, withWonted } from '../define.ts';
import { present, tellProblems } from '../output.ts';

export const add = new Command('add')
  .description('add skills that were written elsewhere')
  .argument('<path...>', 'skill folders, trees that hold them, archives, or git URLs', typedPaths)
  .addHelpText(
    'after',
    examples('add ./skills/release-notes', 'add ~/.claude/skills', 'add ship.zip'),
  )
  .action(async (paths: string[], _, command: Command) => {
    const report = await withWonted((wonted) => wonted.add(paths));
    await present(command, report, () => import('../views/add.ts'));
    tellProblems(report.problems);
    if (report.added.length + report.updated.length + report.unchanged.length === 0) {
      throw new Error('Nothing was added. A skill is a folder with a SKILL.md or a wonted.yaml.');
    }
  });
