import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { messageOf } from '../text/error.ts';
import { add } from './commands/add.ts';
import { agent } from './commands/agent.ts';
import { complete, completion } from './commands/completion.ts';
import { config } from './commands/config.ts';
import { curator } from './commands/curator.ts';
import { doctor } from './commands/doctor.ts';
import { evalSuite } from './commands/eval.ts';
import { exportSkill } from './commands/export.ts';
import { feedback } from './commands/feedback.ts';
import { forget } from './commands/forget.ts';
import { hook } from './commands/hook.ts';
import { install, uninstall } from './commands/install.ts';
import { learn } from './commands/learn.ts';
import { list } from './commands/list.ts';
import { log } from './commands/log.ts';
import { mcp } from './commands/mcp.ts';
import { move } from './commands/move.ts';
import { note } from './commands/note.ts';
import { profile } from './commands/profile.ts';
import { recall } from './commands/recall.ts';
import { repair } from './commands/repair.ts';
import { review } from './commands/review.ts';
import { run } from './commands/run.ts';
import { serve } from './commands/serve.ts';
import { show } from './commands/show.ts';
import { stats } from './commands/stats.ts';
import { teach } from './commands/teach.ts';
import { team } from './commands/team.ts';
import { test } from './commands/test.ts';
import { tick } from './commands/tick.ts';
import { archive, pin, restore, tidy } from './commands/tidy.ts';
import { token } from './commands/token.ts';
import { ui } from './commands/ui.ts';
import { undo } from './commands/undo.ts';
import { worker } from './commands/worker.ts';
import { examples } from './define.ts';
import { ignoreClosedPipes, tell } from './output.ts';

const EXIT = { success: 0, failure: 1, wrongUsage: 2 };

/** Runs one command line, and returns its exit code. */
export async function runProgram(args: string[]): Promise<number> {
  ignoreClosedPipes();
  try {
    await createProgram().parseAsync(args.length > 0 ? args : ['--help'], { from: 'user' });
    return EXIT.success;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode ? EXIT.wrongUsage : EXIT.success;
    tell(`error: ${messageOf(error)}`);
    return EXIT.failure;
  }
}

export function createProgram(): Command {
  const program = new Command('wonted')
    .description(manifest.description)
    .version(manifest.version)
    .option('--json', 'print the result as one JSON value')
    .option('-y, --yes', 'ask nothing, and take the default answers')
    .option('--home <folder>', 'where Wonted keeps its state (default: WONTED_HOME, or ~/.wonted)')
    .on('option:home', (folder) => Object.assign(process.env, { WONTED_HOME: folder }))
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help to see how it is used.')
    .addHelpText('after', examples('learn', 'recall "commit this"', 'help review'))
    .exitOverride();
  for (const command of [
    learn,
    list,
    show,
    recall,
    run,
    teach,
    review,
    ui,
    agent,
    evalSuite,
    curator,
    add,
    test,
    note,
    feedback,
    profile,
    log,
    undo,
    exportSkill,
    team,
    stats,
    forget,
    tidy,
    pin,
    archive,
    restore,
    serve,
    token,
    install,
    uninstall,
    doctor,
    repair,
    config,
    completion,
    move,
    worker,
    tick,
    hook,
    mcp,
  ]) {
    program.addCommand(command.copyInheritedSettings(program));
    for (const inner of command.commands) inner.copyInheritedSettings(program);
  }
  return program.addCommand(complete.copyInheritedSettings(program), { hidden: true });
}
