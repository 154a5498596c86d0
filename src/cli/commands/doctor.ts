import { Command } from 'commander';
import { examples, withWonted } from '../define.ts';
import { present } from '../output.ts';

export const doctor = new Command('doctor')
  .description('try the hooks, the MCP server and the history of each agent')
  .addHelpText('after', examples('doctor'))
  .action(async (_, command: Command) => {
    const report = await withWonted((wonted) => wonted.doctor());
    await present(command, report, () => import('../views/doctor.ts'));
    const faults = report.findings.filter(({ status }) => status === 'fault');
    if (!report.ok) throw new Error(`Faults found: ${faults.length}.`);
  });
