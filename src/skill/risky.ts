/** Every gap in a pattern is bounded, so a long line cannot make a search slow. */
const RISKS: [warning: string, pattern: RegExp][] = [
  [
    'runs a download in a shell',
    /\b(curl|wget|iwr|irm)\s[^\n|]{1,300}\|\s{0,9}(sudo (-\w+ )?)?((ba|z|da)?sh|iex)\b/,
  ],
  ['runs a download in a shell', /\b((ba|z)?sh( -c)?|eval|source) "?[<$]\((curl|wget)\s/],
  ['runs encoded text in a shell', /\bbase64 (-d|-D|--decode)[^\n|]{0,200}\| ?(ba|z)?sh\b/],
  [
    'deletes a root or home folder',
    /\brm( {1,9}-[\w-]{1,20}){1,4} {1,9}"?(\/|~|\$HOME|\$\{HOME\})"?\/?\*?(?=[\s"'`;]|$)/,
  ],
  ['runs as the administrator', /\bsudo +[\w/-]/],
  ['overwrites a disk', /\bmkfs(\.\w+)? |\bdd [^\n]{0,100}of=\/dev\/(?!null)/],
  ['makes files writable by everyone', /\bchmod (-R )?0?777\b/],
  ['overwrites remote history', /\bgit push[^\n;&|]{0,100} (--force|-f)(?![\w-])/],
  ['reads private keys or credentials', /\.ssh\/id_\w+\b(?!\.pub)|\.aws\/credentials/],
  ["turns off an agent's permission checks", /--dangerously-(skip-permissions|bypass-approvals)/],
];

/** Warnings about commands in someone else's skill, each with the first place that earned it. */
export function riskyCommands(text: string): string[] {
  return RISKS.flatMap(([warning, pattern]) => {
    const match = pattern.exec(text);
    return match ? [`${warning}: ${excerpt(text, match.index)}`] : [];
  });
}

function excerpt(text: string, start: number): string {
  const [command = ''] = text.slice(start, start + 100).split(/[\r\n`]/);
  return command.trim();
}
