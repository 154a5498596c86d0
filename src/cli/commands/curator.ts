import { Command } from 'commander';
import type { CurateOptions } from '../../library/api/curator.ts';
import { examples, positive, withWonted } from '../define.ts';
import { present } from '../output.ts';
import { serve } from './curator-serve.ts';
import { train } from './curator-train.ts';

const run = new Command('run')
  .description('let a model propose skills and edits from related episodes')
  .option('--dry-run', 'only show what would be sent; no model is called')
  .option('--max-calls <number>', 'the most batches and skills to send (default: 5)', positive)
  .option('--best-of <number>', 'curate each batch so often, and keep the best or none', positive)
  .addHelpText('after', examples('curator run --dry-run', 'curator run --max-calls 2'))
  .action(async (options: CurateOptions, command: Command) => {
    const report = await withWonted((wonted) => wonted.curator.run(options));
    await present(command, report, () => import('../views/curator.ts'));
    const sent = [...report.batches, ...report.polished];
    if (sent.length > 0 && sent.every(({ error }) => error)) {
      throw new Error(`Nothing was curated. ${sent[0]?.error}`);
    }
  });

export const curator = new Command('curator')
  .description('let a second model keep the library')
  .addHelpText('after', examples('curator run'))
  .addCommand(run)
  .addCommand(train)
  .addCommand(serve);
