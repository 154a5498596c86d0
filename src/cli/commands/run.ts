import { Command, InvalidArgumentError, Option } from 'commander';
import type { Questions, RunOptions, RunReport } from '../../library/runs/api.ts';
import { examples, mayAsk, repeatable, withWonted } from '../define.ts';
import { present, render, tell } from '../output.ts';

interface Options {
  dryRun?: true;
  set?: Record<string, string>;
  include?: string[];
  skip?: string[];
  grant?: string[];
  unattended?: true;
  revoke?: true;
}

export const run = new Command('run')
  .description("run a skill's procedure, step by step")
  .argument('<skill...>', 'the name of a skill, or a request')
  .option('--dry-run', 'only show the steps')
  .option('--set <name=value>', 'give a parameter', setting)
  .option('--include <step>', 'take this optional step', repeatable)
  .option('--skip <step>', 'leave this step out', repeatable)
  .option('--grant <step>', 'allow this step without asking, now and from now on', repeatable)
  .option('--unattended', 'after this run, let `wonted tick` run it on its schedule')
  .addOption(
    new Option('--revoke', 'run nothing, and take back all that it was allowed').conflicts(
      'dryRun',
    ),
  )
  .addHelpText(
    'after',
    examples(
      'run commit-changes --set message="Fix the total"',
      'run "write my weekly report" --dry-run',
    ),
  )
  .action(async (words: string[], options: Options, command: Command) => {
    const request = words.join(' ');
    if (options.revoke) {
      const skill = await withWonted((wonted) => wonted.revoke(request));
      tell(`${skill.name} must now be approved again, and has no grants and no unattended runs.`);
      return present(command, skill, async () => ({ view: () => [] }));
    }
    const { stepView, view } = await import('../views/run.ts');
    const { dryRun, set: values, include, skip, unattended } = options;
    const ask = await questionsOf(command, options);
    const report = await withWonted((wonted) =>
      wonted.run(request, {
        dryRun,
        values,
        include,
        skip,
        unattended,
        ask,
        ...progress(stepView),
      }),
    );
    await present(command, report, async () => ({ view }));
    conclude(report, options, command);
  });

function setting(text: string, earlier: Record<string, string> = {}) {
  const [name = '', value] = text.split(/=(.*)/s);
  if (value === undefined) throw new InvalidArgumentError('Write it as name=value.');
  return { ...earlier, [name]: value };
}

function progress(stepView: typeof import('../views/run.ts').stepView): RunOptions {
  return {
    onStart({ skill, chosen }) {
      if (chosen) tell(`Chose ${skill.name}: ${chosen.reason}`);
    },
    onStep: (step) => process.stderr.write(`${render(step, stepView)}\n`),
  };
}

/** `--yes` approves a version. It takes no guess at a skill, and confirms no step. */
async function questionsOf(command: Command, { grant = [] }: Options): Promise<Partial<Questions>> {
  const { yes } = command.optsWithGlobals();
  const person = mayAsk(command) ? (await import('../run-prompts.ts')).questions : undefined;
  return {
    approval: ({ chosen }) => yes === true && !chosen?.isGuess,
    ...person,
    confirmation(target) {
      if (!grant.includes(target.id)) return person?.confirmation(target) ?? 'no';
      tell([`Granted: ${target.text}`, ...target.destinations].join(', to '));
      return 'always';
    },
  };
}

function conclude(
  { skill, status, reason, steps, chosen }: RunReport,
  options: Options,
  command: Command,
): void {
  const hasBegun = steps.every((step) => step.status !== 'planned');
  if (options.unattended && hasBegun && status !== 'failed') {
    tell(
      `${skill.name} now runs on its schedule. \`wonted install --schedule\` sets up the clock.`,
    );
  }
  if (status === 'done' || status === 'planned') return;
  const done = steps.filter((step) => step.status === 'done').map(({ id }) => id);
  const lines = [`${skill.name} ${status === 'failed' ? 'stopped' : 'waits'}: ${reason}`];
  lines.push(
    done.length > 0 ? `Done before that: ${[...new Set(done)].join(', ')}.` : 'Nothing was done.',
  );
  const last = steps.at(-1);
  if (status === 'stopped' && !mayAsk(command)) {
    if (!hasBegun) lines.push(chosen?.isGuess ? 'Run it by its name.' : 'Add --yes to approve it.');
    else if (last?.needs === 'confirmation')
      lines.push(`Confirm it at a terminal, or add --grant ${last.id}.`);
    else lines.push(`Do it, and then add --skip ${last?.id}.`);
  }
  throw new Error(lines.join('\n'));
}
