import { LIKE_AN_OPTION } from '../command.ts';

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
const GIT_WRITES_OR_RUNS = /^--(ou|ext|help)/;
/** Other options rewrite a commit, add what is ignored, or wait for an editor. */
const GIT_LOCAL_OPTIONS = new Map([
  ['add', /^(-[Auv]+|--|--all|--update|--verbose)$/],
  ['commit', /^(-[aqs]*[mF]?|--|--(all|allow-empty|quiet|signoff|message|file)(=.*)?)$/s],
]);
const GH_READS = /^gh (pr (view|list|diff|checks|status)|(issue|run|release) (view|list))( |$)/;
/** It opens a browser, or names a host, as a URL or as `HOST/OWNER/REPO`. */
const GH_GOES_ELSEWHERE = /^(-[a-z]*w|--web)|^[^:@]*[:@][^/]*\/|^[^/]*\/[^/]*\//i;

/** Commands that are known only in these forms. */
const FORMS: [RegExp, Harm][] = [
  [/^date( -u| -I| \+\S*)*$/, 'none'],
  [/^git branch( --show-current| --list| -a| -r| -vv?)*$/, 'none'],
  // From another start point, git overwrites ignored files without a word.
  [/^git (checkout -b|switch -c) [^\s-]\S*$/, 'local'],
  [/^git fetch( origin)?$/, 'local'],
];

/** What Wonted knows a command to do, with its values filled in. */
export function harmOf(words: string[]): Harm {
  const [program = '', subcommand = '', ...args] = words;
  const has = (option: RegExp) => args.some((word) => option.test(word));
  if (READERS.has(program)) return 'none';
  if (program === 'git') {
    if (GIT_READERS.has(subcommand)) return has(GIT_WRITES_OR_RUNS) ? 'unknown' : 'none';
    const known = GIT_LOCAL_OPTIONS.get(subcommand);
    const options = args.filter((word) => LIKE_AN_OPTION.test(word));
    if (known) return options.every((option) => known.test(option)) ? 'local' : 'unknown';
  }
  // A space within a word must not pass for the gap between two.
  const line = words.map((word) => word.replace(/\s/g, '_')).join(' ');
  if (GH_READS.test(line)) return has(GH_GOES_ELSEWHERE) ? 'unknown' : 'none';
  return FORMS.find(([form]) => form.test(line))?.[1] ?? 'unknown';
}
