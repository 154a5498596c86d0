import { Command, Option } from 'commander';
import { examples, repeatable, typedPath, withWonted } from '../define.ts';
import { present, tell, wantsJson } from '../output.ts';

interface Options {
  out?: string;
  project?: true;
  host?: string[];
  keep?: string[];
  rules?: true;
}

export const exportSkill = new Command('export')
  .description('write a skill for others to use, without your notes, evidence or secrets')
  .argument('[name]', 'the name of the skill')
  .option('--out <file>', 'a .tar.gz, a .zip, or a folder to put it in', typedPath)
  .addOption(new Option('--project', "put it in this repository's skill folder").conflicts('out'))
  .option('--host <host>', "with --project: this agent's folder (default: all found)", repeatable)
  .option('--keep <file>', 'leave this file as it is, because its secrets are made up', repeatable)
  .addOption(
    new Option('--rules', 'print your standing rules as a diff for AGENTS.md').conflicts([
      'out',
      'project',
    ]),
  )
  .addHelpText(
    'after',
    examples('export ship --out ship.zip', 'export ship --project', 'export --rules | git apply'),
  )
  .action(async (name: string | undefined, options: Options, command: Command) => {
    if (options.rules && !name) return printRules(command);
    if (!name || !(options.out || options.project)) {
      return command.error('error: give a name with --out or --project, or else --rules alone');
    }
    const { out, host: hosts, keep } = options;
    const project = options.project && '.';
    const report = await withWonted((wonted) => wonted.export(name, { out, project, hosts, keep }));
    await present(command, report, () => import('../views/export.ts'));
  });

/** A pipe gets the very bytes, which `git apply` needs. A view would drop carriage returns. */
async function printRules(command: Command): Promise<void> {
  const report = await withWonted((wonted) => wonted.rules({ cwd: '.' }));
  if (!report.diff) tell(`There is no standing rule that ${report.path} lacks.`);
  if (!wantsJson(command) && !process.stdout.isTTY) process.stdout.write(report.diff);
  else await present(command, report, async () => ({ view: ({ diff }) => [[diff.trimEnd()]] }));
}
