import { Command, Option } from 'commander';
import type { Wonted } from '../../library/api.ts';
import type { Pending } from '../../library/reports.ts';
import type { Skill } from '../../skill/skill.ts';
import { examples, mayAsk, withWonted } from '../define.ts';
import { accent, faint, paragraph, section } from '../layout.ts';
import { present, render, type Section, tell, wantsJson } from '../output.ts';
import { count, hint, saidText, seenText, skillEntry, waitingText } from '../words.ts';

interface Options {
  approve?: string;
  dismiss?: string;
}

export const review = new Command('review')
  .description('approve or dismiss candidates and drafts')
  .option('--approve <name>', 'make this skill active')
  .addOption(new Option('--dismiss <name>', 'never propose this skill again').conflicts('approve'))
  .addHelpText('after', examples('review', 'review --approve deploy-preview'))
  .action(({ approve, dismiss }: Options, command: Command) =>
    withWonted(async (wonted) => {
      if (approve !== undefined) {
        return present(command, await wonted.approve(approve), decided('Approved'));
      }
      if (dismiss !== undefined) {
        return present(command, await wonted.dismiss(dismiss), decided('Dismissed'));
      }
      const pending = await wonted.review();
      if (pending.length > 0 && mayAsk(command) && !wantsJson(command)) {
        return askAboutEach(pending, wonted);
      }
      present(command, pending, view);
    }),
  );

async function askAboutEach(pending: Pending[], wonted: Wonted): Promise<void> {
  const { askVerdict } = await import('../prompts.ts');
  for (const [index, item] of pending.entries()) {
    const { name } = item.skill;
    const heading = `${index + 1} of ${pending.length}`;
    process.stderr.write(`${render(item, (clean) => [section(heading, entry(clean))])}\n`);

    let verdict = await askVerdict(name);
    while (verdict === 'read') {
      tell(`\n${(await wonted.show(name)).text}`);
      verdict = await askVerdict(name);
    }
    tell('');
    if (verdict === 'stop') break;
    if (verdict !== 'later') await wonted[verdict](name);
  }
  tell(`${count((await wonted.review()).length, 'skill')} left to review.`);
}

function view(pending: Pending[]): Section[] {
  if (pending.length === 0) return [['Nothing waits for review.']];
  return [
    section(`${count(pending.length, 'skill')} to review`, pending.flatMap(entry)),
    hint('To decide: wonted review --approve NAME, or --dismiss NAME'),
  ];
}

function entry({ skill, reasons, evidence }: Pending): string[] {
  return skillEntry(skill, [
    skill.description,
    saidText(evidence),
    seenText(evidence),
    waitingText(skill, reasons),
  ]);
}

function decided(verb: string): (skill: Skill) => Section[] {
  return ({ name, state }) => [paragraph(`${verb} ${accent(name)}. It is ${state}.`)];
}
