// What command lines mean everywhere. All that is particular to a project is learned instead.

const setOf = (words: string) => new Set(words.trim().split(/\s+/));

/** The shell's own vocabulary: of use in any task, so never a step of a routine. */
export const UTILITIES = setOf(`
  [ [[ : . ag awk base64 basename bat break cat cd chmod cmp column comm command continue cp cut
  date df diff dirname du echo egrep exit export false fd file find grep head hexdump jq kill
  killall less ln ls lsof man md5 md5sum mkdir mktemp more mv nl od open paste perl pgrep pkill popd
  printenv printf ps pushd pwd read readlink realpath rev rg rm rmdir sed seq set shasum sha256sum
  sleep sort source stat strings tac tail tar tee test touch tr trap tree true type uname uniq unset
  unzip wait wc whereis which whoami xargs xxd yq dir findstr where get-content get-childitem
  select-string select-object where-object foreach-object test-path set-location write-output
  write-host out-string remove-item new-item copy-item move-item
`);

export const CHANGES_THINGS = setOf('. chmod cp export killall pkill rm source unset');

/** Programs that do nothing but start the next one. */
export const LAUNCHERS = setOf(`
  bunx caffeinate command env gtimeout nice nohup npx pnpx sudo time timeout uvx xcrun xvfb-run
`);

/** Subcommands after which the real task or program is named. */
export const RUN_WORDS = setOf('run run-script exec x dlx --');

/** These run programs, never tasks of their own: `uv run ty check` is `ty check`. */
export const ENVIRONMENTS = setOf('bundle conda mamba micromamba pdm pipenv pipx poetry rye uv');

/** With these, `npm run test` and `npm test` are one habit. */
export const SCRIPT_RUNNERS = setOf('bun npm pnpm yarn');

export const INTERPRETER =
  /^(python[\d.]*|py|node|tsx|ts-node|ruby|php|(ba|z)?sh|pwsh|powershell)$/;

/** Words that mark a command as a check of the work: a test, a linter, a formatter or a build. */
export const CHECK_WORD = new RegExp(
  `^(${[
    '\\w*tests?|e2e|specs?|rspec|jest|mocha|phpunit|tox|nox|playwright|cypress|coverage',
    '\\w*lint|clippy|vet|ruff|flake8|mypy|pyright|rubocop|biome|tsc|\\w*check|verify|validate',
    '\\w*fmt|format|prettier|black|isort',
    '\\w*build|compile|generate|\\w*gen',
  ].join('|')})$`,
);

/** However close to the checks these run, they are something else. */
export const SHIPPING_WORD =
  /^(git|gh|glab) |\b(deploy|publish|push|release|upload|migrate|apply)\b/;

/** Verbs of commands and tools that only look. */
export const LOOKING_VERBS = setOf(`
  blame cat checks count describe diff doc env fetch find get grep help history info inspect list
  log logs lookup ls ps query read search show status tree version view watch which why
`);

/** The git commands that are a goal in themselves. The others look, or prepare for these. */
export const GIT_GOALS = setOf('cherry-pick commit merge pull push rebase tag');

/** The git commands that prepare for a goal or tidy up after it. The rest only look. */
export const GIT_PREPARES =
  /^git (add|branch (new|delete)|checkout|fetch|mv|reset|restore|rm|stash|worktree (add|remove))$/;

export const GIT_GROUPS = setOf('remote submodule worktree');

/** Git says with a flag what other programs say with a subcommand. */
export function gitSpelling(key: string, args: readonly string[]): string {
  const has = (flag: RegExp) => args.some((word) => flag.test(word));
  switch (key) {
    case 'git checkout':
    case 'git switch':
      return has(/^-[bc]$/i) ? 'git branch new' : 'git checkout';
    case 'git branch':
      return has(/^(-d|--delete)$/i) ? 'git branch delete' : key;
    case 'git tag':
      return args.at(-1) === 'tag' || has(/^(-l|--(list|sort|contains|points-at))/)
        ? 'git tag list'
        : key;
    default:
      return key;
  }
}

/** Goals that people know by other words than their command's. */
const GOALS = {
  commit: /^git commit$/,
  push: /^git push$/,
  pull: /^git pull$/,
  rebase: /^git rebase$/,
  merge: /^git merge$/,
  tag: /^git tag$/,
  openPullRequest: / [pm]r create$|create_(pull|merge)_request$/,
  mergePullRequest: / [pm]r merge$|merge_pull_request$/,
  investigateIssue: / issue view$|_(get_issue|issue_read)$/,
  reviewPullRequest: / [pm]r diff$/,
  inspectPullRequest: / [pm]r view$/,
  diagnoseCi: /^gh run view$|^glab ci trace$/,
};

export type Goal = keyof typeof GOALS;

export const knownGoal = (key: string) =>
  (Object.keys(GOALS) as Goal[]).find((goal) => GOALS[goal].test(key));

/** Programs that can do anything, so that their name alone says nothing of the task. */
export const ALL_PURPOSE = setOf('curl wget ssh scp sqlite3 psql mysql osascript');

export const PROSE_FILE = /\.(mdx?|rst|txt|adoc)$|(^|\/)[A-Z]{4,}$/;
export const DATA_FILE = /\.(jsonc?|ya?ml|toml|xml|ini|po|sql|strings|xcstrings|properties)$/;
