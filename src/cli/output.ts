import type { Command } from 'commander';
import type { Problem } from '../library/reports.ts';
import { visible } from '../text/inert.ts';

/** Lines that belong together. A blank line parts one section from the next. */
export type Section = string[];

type View<Result> = (result: Result) => Section[];

export const wantsJson = (command: Command) => command.optsWithGlobals().json === true;

/**
 * Prints what the library returned: as it is with `--json`, and otherwise through a view.
 * Views are loaded on demand, because their tables of Unicode widths are slow to start.
 */
export async function present<Result>(
  command: Command,
  result: Result,
  loadView: () => Promise<{ view: View<Result> }>,
): Promise<void> {
  const text = wantsJson(command)
    ? JSON.stringify(result, null, 2)
    : render(result, (await loadView()).view);
  if (text) process.stdout.write(`${text}\n`);
}

/** Like `present`, for a server that goes on running. Its JSON is one line, which can be awaited. */
export async function announce<Result>(
  command: Command,
  result: Result,
  loadView: () => Promise<{ view: View<Result> }>,
): Promise<void> {
  if (wantsJson(command)) process.stdout.write(`${JSON.stringify(result)}\n`);
  else await present(command, result, loadView);
}

/** A view never meets a control code: they are taken out of every text in the result first. */
function render<Result>(result: Result, view: View<Result>): string {
  const clean = (_: string, value: unknown) => (typeof value === 'string' ? visible(value) : value);
  return view(JSON.parse(JSON.stringify(result, clean)))
    .filter((section) => section.length > 0)
    .map((section) => section.join('\n'))
    .join('\n\n');
}

/** A message beside the result. */
export function tell(message: string): void {
  process.stderr.write(`${visible(message)}\n`);
}

export function tellView<Result>(result: Result, view: View<Result>): void {
  process.stderr.write(`${render(result, view)}\n`);
}

/** Shows what is about to be done, apart from the question that follows. */
export function tellPlan<Plan>(plan: Plan, view: View<Plan>): void {
  tellView(plan, view);
  tell('');
}

export function tellProblems(problems: Problem[]): void {
  for (const { path, line, cause } of problems) {
    const place = line === undefined ? path : `${path}:${line}`;
    tell(`skipped: ${place}: ${cause}`);
  }
}

export const isClosedPipe = (error: NodeJS.ErrnoException) => error.code === 'EPIPE';

/** A reader such as `head` may leave early. The work is still finished. */
export function ignoreClosedPipes(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => {
      if (!isClosedPipe(error)) throw error;
    });
  }
}
