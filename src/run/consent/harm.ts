/** `local` changes only the user's own repository, and loses nothing. All else is `unknown`. */
export type Harm = 'none' | 'local' | 'unknown';

/** No option of these writes a file or starts another program. */
const READERS = new Set(
  'basename cat dirname echo grep head ls printf pwd tail true wc'.split(' '),
);
const GIT_READERS = new Set(
  'blame describe diff log ls-files rev-list rev-parse shortlog show status'.split(' '),
);
// Git takes any start of a long option that tells it apart.
const GIT_WRITES_OR_RUNS = /^--(ou|ext)/;
const GIT_AMENDS = /^--am/;

/** Commands that are known only in these forms. */
const FORMS: [RegExp, Harm][] = [
  [/^date( -u| -I| \+\S*)*$/, 'none'],
  [/^git branch( --show-current| --list| -a| -r| -vv?)*$/, 'none'],
  [/^gh (pr (view|list|diff|checks|status)|(issue|run|release) (view|list))( |$)/, 'none'],
  [/^git (checkout -b|switch -c)( [^\s-]\S*){1,2}$/, 'local'],
  [/^git fetch( origin)?$/, 'local'],
];

/** What Wonted knows a command to do, with its values filled in. */
export function harmOf(words: string[]): Harm {
  const [program = '', subcommand = '', ...args] = words;
  const has = (option: RegExp) => args.some((word) => option.test(word));
  if (READERS.has(program)) return 'none';
  if (program === 'git') {
    if (GIT_READERS.has(subcommand)) return has(GIT_WRITES_OR_RUNS) ? 'unknown' : 'none';
    if (subcommand === 'commit') return has(GIT_AMENDS) ? 'unknown' : 'local';
    if (subcommand === 'add') return 'local';
  }
  // A space within a word must not pass for the gap between two.
  const line = words.map((word) => word.replace(/\s/g, '_')).join(' ');
  return FORMS.find(([form]) => form.test(line))?.[1] ?? 'unknown';
}
