import { Command, InvalidArgumentError, Option } from 'commander';
import type { Questions, RunOptions } from '../../library/api/run.ts';
import { examples, mayAsk, repeatable, withWonted } from '../define.ts';
import { present, tell, tellProblems, tellView } from '../output.ts';
import { interruption } from '../signals.ts';

interface Options extends RunOptions {
  set?: Record<string, string>;
  revoke?: true;
}

const ALLOWING = ['grant', 'unattended', 'later'];

export const run = new Command('run')
  .description("run a skill's procedure, step by step")
  .argument('<skill...>', 'the name of a skill, or a request')
  .addOption(new Option('--dry-run', 'only show the steps').conflicts(ALLOWING))
  .option('--set <name=value>', 'give a parameter', setting)
  .option('--include <step>', 'take this optional step', repeatable)
  .option('--skip <step>', 'leave this step out', repeatable)
  .option('--grant <step>', 'allow this step without asking, now and from now on', repeatable)
  .option('--unattended', 'let `wonted tick` run it on its schedule from now on')
  .option('--later', 'only approve, grant and schedule, and run nothing now')
  .addOption(
    new Option('--revoke', 'take back all that it was allowed').conflicts(['dryRun', ...ALLOWING]),
  )
  .addHelpText(
    'after',
    examples(
      'run commit-changes --set message="Fix the total"',
      'run "write my weekly report" --dry-run',
      'run weekly-report --unattended --grant send --later',
    ),
  )
  .action((words: string[], options: Options, command: Command) =>
    (options.revoke ? revoke : runSkill)(words.join(' '), command),
  );

async function revoke(name: string, command: Command): Promise<void> {
  const skill = await withWonted((wonted) => wonted.revoke(name));
  tell(`${skill.name} must now be approved again, and has no grants and no unattended runs.`);
  await present(command, skill, async () => ({ view: () => [] }));
}

async function runSkill(request: string, command: Command): Promise<void> {
  const { allowances, haltMessage, stepView, view } = await import('../views/run.ts');
  const { set: values, ...flags } = command.opts<Options>();
  const options: RunOptions = {
    ...flags,
    values,
    ask: await questionsOf(command),
    signal: interruption('it was interrupted'),
    onPlan: ({ skill, chosen }) => chosen && tell(`Chose ${skill.name}: ${chosen.reason}`),
    onStep: (step) => tellView(step, stepView),
  };
  const report = await withWonted((wonted) => wonted.run(request, options));
  await present(command, report, async () => ({ view }));
  tellProblems(report.problems);
  for (const line of allowances(report)) tell(line);
  if (report.reason) throw new Error(haltMessage(report, mayAsk(command)));
}

function setting(text: string, earlier: Record<string, string> = {}) {
  const [name = '', value] = text.split(/=(.*)/s);
  if (value === undefined) throw new InvalidArgumentError('Write it as name=value.');
  return { ...earlier, [name]: value };
}

/** `--yes` approves a version. It takes no guess at a skill, and confirms no step. */
async function questionsOf(command: Command): Promise<Partial<Questions>> {
  if (mayAsk(command)) return (await import('../run-prompts.ts')).questions;
  const { yes } = command.optsWithGlobals();
  return { approval: ({ chosen }) => yes === true && !chosen?.isGuess };
}
