// Each asks `wonted complete` at every Tab, so it never goes out of date, and falls back on files.

// It keeps to bash 3.2, which macOS has, and needs no bash-completion package.
const bash = `_wonted() {
  local word about
  COMPREPLY=()
  while IFS=$'\\t' read -r word about; do
    COMPREPLY+=("$word")
  done < <(wonted complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _wonted wonted
`;

const zsh = `_wonted() {
  local word about
  local -a found
  wonted complete -- "\${(@)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null |
    while IFS=$'\\t' read -r word about; do
      found+=("$word\${about:+:$about}")
    done
  _describe wonted found || _files
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _wonted wonted
`;

const fish = `function _wonted
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l found (wonted complete -- $words[2..] "$current" 2>/dev/null)
    if set -q found[1]
        printf '%s\\n' $found
    else
        __fish_complete_path "$current"
    end
end
complete --command wonted --no-files --arguments '(_wonted)'
`;

export const SCRIPTS = { bash, zsh, fish };
