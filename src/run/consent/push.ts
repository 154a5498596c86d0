import type { Command } from '../command.ts';
import { execute } from '../execute.ts';

/** With any other option, a trial run might push after all, or start a program. */
const KNOWN_OPTIONS = new Set(
  `-u -f -d -q -v --set-upstream --force --force-with-lease --force-if-includes --delete --tags
  --follow-tags --all --mirror --prune --atomic --quiet --verbose --no-verify`.split(/\s+/),
);
const EFFECTS: Record<string, string> = {
  '+': ', by force',
  '-': ', which it deletes',
  '!': ', which rejects it',
};

/**
 * Where a `git push` really goes. Settings and upstreams decide that, so git itself is asked, in a
 * trial run. Other commands have no destinations. A push that cannot be tried gives `undefined`.
 */
export async function destinationsOf(command: Command): Promise<string[] | undefined> {
  const { words } = command;
  const start = words.findIndex((word) => /(^|[/\\])git(\.exe)?$/.test(word));
  const push = words.indexOf('push', start);
  if (start < 0 || push < 0 || words[push - 1] === 'stash') return [];

  const before = words.slice(0, push);
  const args = words.slice(push + 1);
  const isPlain = words[0] === 'git' && (push === 1 || (push === 3 && words[1] === '-C'));
  const options = args.flatMap((word) => /^-[^=]*/.exec(word)?.[0] ?? []);
  if (!isPlain || !options.every((it) => KNOWN_OPTIONS.has(it))) return undefined;

  const git = (...rest: string[]) =>
    execute({ ...command, input: undefined, words: [...before, ...rest] });
  // Only a remote that the user has set up is contacted before they have said yes.
  const remote = args.find((word) => !word.startsWith('-'));
  if (remote && !(await git('remote')).stdout.split('\n').includes(remote)) return undefined;

  const trial = await git('push', ...args, '--dry-run', '--porcelain', '--no-verify', '--no-quiet');
  const destinations = destinationsIn(trial.stdout);
  if (destinations.length === 0 && trial.failure) throw new Error(trial.failure);
  return destinations;
}

function destinationsIn(porcelain: string): string[] {
  let remote = '';
  return porcelain.split('\n').flatMap((line) => {
    if (line.startsWith('To ')) remote = line.slice('To '.length);
    const [, flag = '', ref] = /^(.)\t[^\t:]*:([^\t]+)\t/.exec(line) ?? [];
    return ref ? `${ref.replace(/^refs\/heads\//, '')} at ${remote}${EFFECTS[flag] ?? ''}` : [];
  });
}
