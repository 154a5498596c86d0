import { Argument, Command } from 'commander';
import {
  FEEDBACK_VERDICTS,
  type FeedbackDetails,
  type FeedbackVerdict,
} from '../../library/requests.ts';
import { examples, withWonted } from '../define.ts';
import { present } from '../output.ts';

export const feedback = new Command('feedback')
  .description('say how a skill did')
  .argument('<name>', 'the name of the skill')
  .addArgument(new Argument('<verdict>', 'how it did').choices(FEEDBACK_VERDICTS))
  .option('--request <text>', 'the request that it was used for')
  .option('--before <text>', 'for a correction: what it produced')
  .option('--after <text>', 'for a correction: what you made of that')
  .addHelpText(
    'after',
    examples(
      'feedback commit-changes accept --request "ship it"',
      'feedback commit-changes correct --before "Fixed it" --after "fix: totals"',
    ),
  )
  .action(
    async (name: string, verdict: FeedbackVerdict, details: FeedbackDetails, command: Command) => {
      const skill = await withWonted((wonted) =>
        wonted.feedback(name, verdict, { ...details, cwd: process.cwd() }),
      );
      await present(command, skill, () => import('../views/saved.ts'));
    },
  );
