import { Command } from 'commander';
import type { Arrival, ShareOptions, SharePlan, SyncReport } from '../../library/team/api.ts';
import { examples, mayAsk, repeatable, withWonted } from '../define.ts';
import { present, tell, tellPlan, tellProblems } from '../output.ts';

const loadViews = () => import('../views/team.ts');

const join = new Command('join')
  .description("take in a team's skills, and follow them from now on")
  .argument('<url>', "the team's git repository")
  .addHelpText('after', examples('team join git@example.com:shop/skills.git'))
  .action(async (url: string, _, command: Command) => {
    const isAsked = mayAsk(command) || command.optsWithGlobals().yes;
    const confirm = isAsked ? (arrivals: Arrival[]) => accepts(command, arrivals) : undefined;
    const report = await withWonted(({ team }) => team.join(url, { confirm }));
    await presentSync(command, report);
    if (url.includes('@') && !report.url.includes('@')) {
      tell('The login in the URL was not kept. From now on, git needs a credential helper.');
    }
  });

const sync = new Command('sync')
  .description("bring in the team's changes, and keep your own")
  .option('--keep-mine <name>', "settle this skill's conflicts your way", repeatable)
  .addHelpText('after', examples('team sync', 'team sync --keep-mine ship'))
  .action(async ({ keepMine }: { keepMine?: string[] }, command: Command) => {
    // A sync may run with nobody looking, so here --yes lets nothing new in.
    const confirm = mayAsk(command) ? (all: Arrival[]) => accepts(command, all) : undefined;
    await presentSync(command, await withWonted(({ team }) => team.sync({ confirm, keepMine })));
  });

const share = new Command('share')
  .description('show what would leave your machine, then push it as a new branch')
  .argument('<name>', 'the name of the skill')
  .option('--as <name>', 'what the team is to call it')
  .option('--global', "let a project's skill apply everywhere for the team")
  .option('--keep <file>', 'send this file as it is, with what looks private', repeatable)
  .option('--push <branch>', 'confirm the push without a terminal, by the branch that was shown')
  .addHelpText('after', examples('team share ship', 'team share ship --as ship-web'))
  .action(async (name: string, options: ShareOptions & { push?: string }, command: Command) => {
    const { planView, shareView } = await loadViews();
    async function confirm(plan: SharePlan): Promise<boolean> {
      tellPlan(plan, planView);
      if (options.push !== undefined || !mayAsk(command)) return options.push === plan.branch;
      return (await import('../prompts.ts')).askToPush(plan.branch, plan.url);
    }

    const report = await withWonted(({ team }) => team.share(name, { ...options, confirm }));
    await present(command, report, async () => ({ view: shareView }));
    if (report.outcome !== 'declined') return;
    throw new Error(`Nothing was pushed. To push exactly this, add --push ${report.branch}`);
  });

const status = new Command('status')
  .description("show the team's skills, your overlays, and how old the last sync is")
  .addHelpText('after', examples('team status'))
  .action(async (_, command: Command) => {
    const report = await withWonted(({ team }) => team.status());
    await present(command, report, async () => ({ view: (await loadViews()).statusView }));
  });

const leave = new Command('leave')
  .description('stop following the team, and keep its skills as they are')
  .addHelpText('after', examples('team leave'))
  .action(async (_, command: Command) => {
    const report = await withWonted(({ team }) => team.leave());
    await present(command, report, async () => ({ view: (await loadViews()).leaveView }));
  });

export const team = new Command('team')
  .description('share skills with your team through a git repository')
  .addHelpText('after', examples('team join git@example.com:shop/skills.git', 'team share ship'));
for (const command of [join, sync, share, status, leave]) team.addCommand(command);

async function accepts(command: Command, arrivals: Arrival[]): Promise<boolean> {
  const { arrivalsView, arrivalTexts } = await loadViews();
  tellPlan(arrivals, arrivalsView);
  if (!mayAsk(command)) return true;
  const { askAboutArrivals } = await import('../prompts.ts');
  let answer = await askAboutArrivals();
  while (answer === 'read') {
    tellPlan(arrivals, arrivalTexts);
    answer = await askAboutArrivals();
  }
  return answer === 'use';
}

async function presentSync(command: Command, report: SyncReport): Promise<void> {
  await present(command, report, async () => ({ view: (await loadViews()).syncView }));
  tellProblems(report.problems);
}
