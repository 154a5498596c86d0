import { Command, Option } from 'commander';
import type { Wonted } from '../../library/api.ts';
import type { Pending } from '../../library/reports.ts';
import { examples, mayAsk, withWonted } from '../define.ts';
import { present, tell, tellView, wantsJson } from '../output.ts';

interface Options {
  approve?: string;
  dismiss?: string;
}

export const review = new Command('review')
  .description('approve or dismiss candidates, drafts and learned times')
  .option('--approve <name>', 'make this skill active')
  .addOption(new Option('--dismiss <name>', 'never propose this skill again').conflicts('approve'))
  .addHelpText('after', examples('review', 'review --approve deploy-preview'))
  .action(({ approve, dismiss }: Options, command: Command) =>
    withWonted(async (wonted) => {
      const name = approve ?? dismiss;
      if (name !== undefined) {
        const skill = await (name === approve ? wonted.approve(name) : wonted.dismiss(name));
        return present(command, skill, () => import('../views/saved.ts'));
      }
      const pending = await wonted.review();
      if (pending.length > 0 && mayAsk(command) && !wantsJson(command)) {
        return askAboutEach(pending, wonted);
      }
      return present(command, pending, () => import('../views/review.ts'));
    }),
  );

async function askAboutEach(pending: Pending[], wonted: Wonted): Promise<void> {
  const { askVerdict } = await import('../prompts.ts');
  const { card } = await import('../views/review.ts');
  const { texts } = await import('../views/show.ts');
  for (const [index, item] of pending.entries()) {
    const { name } = item.skill;
    const place = `${index + 1} of ${pending.length}`;
    tellView(item, (clean) => card(clean, place));

    let verdict = await askVerdict(name, item.time?.says);
    while (verdict === 'read') {
      tell('');
      tellView(await wonted.show(name), texts);
      verdict = await askVerdict(name, item.time?.says);
    }
    tell('');
    if (verdict === 'stop') break;
    if (verdict !== 'later') await wonted[verdict](name, { revision: item.revision });
  }
  tell(`Left to review: ${(await wonted.review()).length}`);
}
