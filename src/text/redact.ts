export const REDACTED = '<secret>';

const anyOf = (patterns: RegExp[]) => patterns.map((pattern) => pattern.source).join('|');

/** Keys that their form gives away. */
const VENDOR_KEYS = anyOf([
  /sk-(?=[\w-]{0,80}[\dA-Z])[\w-]{20,}/,
  /(?:[sr]k_(?:live|test)|whsec|gh[pousr]|npm|hf|gsk|r8|sbp|dop_v1|shp(?:at|ca|pa|ss))_[A-Za-z\d]{16,}/,
  /(?:github_pat|lin_api|ntn|glsa|glc|vc[piark]|dckr_pat|ops)_(?=\w{0,80}\d)[\w-]{30,}/,
  /(?:glpat|xox[a-z]|xapp|xai|pplx|tvly|GOCSPX|pypi)-(?=[\w-]{0,80}[\dA-Z])[\w-]{16,}/,
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}\b/,
  /(?:AIza[\w-]{30,}|LTAI[A-Za-z\d]{12,}|AKID[A-Za-z\d]{28,}|dapi[a-f\d]{32})/,
  /(?:ya29|hv[sbr])\.[\w-]{20,}/,
  /SG\.[\w-]{16,}\.[\w-]{16,}/,
  /eyJ[\w-]{8,}\.[\w-]{2,}(?:\.[\w-]*)?/,
]);

const SECRET_WORD =
  /pass(?:word|wd|phrase)|[_-](?:pass|pwd|auth|pat)|secret|token|credentials?|cookie|(?:api|access|secret|private|signing|encryption|account|master|license|app)[_ -]?key/
    .source;
const SECRET_NAME = new RegExp(`(?:${SECRET_WORD}|^pass|^pwd|^authorization)$`, 'i');
const VALUE = /\\"[^"\\\n]{1,500}|"(?:[^"\\\n]|\\.){1,500}|'[^'\n]{1,500}|[^\s"'`\\]+/.source;

/** Each pattern captures what leads up to a secret, then what may be one. */
type Rule = [pattern: RegExp, isSecret: (value: string, lead: string) => boolean];

const always = () => true;
const RULES: Rule[] = [
  [
    /()(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,9}-----(?:[^-]+|-(?!----))*(?:-----END [A-Z ]+-----)?)/g,
    always,
  ],
  [new RegExp(`((?<![\\w-])|\\\\[nt]|%[\\dA-F]{2})(${VENDOR_KEYS})`, 'g'), always],
  [/(hooks\.slack\.com\/services\/|\/api\/webhooks\/|\/bot\/v2\/hook\/)([\w/-]{20,})/g, always],
  [/(\/bot)(\d{6,12}:[\w-]{30,})/g, always],
  [/(:\/\/[^\s:/@]{0,100}:)([^\s/"']{1,200})(?=@)/g, isLiteral],
  [/(:\/\/)([\w-]{20,200})(?=@)/g, looksRandom],
  [
    /(authorization\\?["']?[:=] ?\\?["']?(?:(?:bearer|basic|token|bot) )?)([\w.~+/=-]{8,})/gi,
    isLiteral,
  ],
  [/(\b(?:bearer|basic) )([\w.~+/=-]{12,})/gi, looksRandom],
  [/(\bcurl\b[^\n|;]{0,300}? (?:-u ?|--user[ =])["']?[^\s:]{0,100}:)([^\s"']+)/g, isLiteral],
  [
    /(\b(?:mysql\w{0,8}|mariadb)\b[^\n|;]{0,200}? -p)("[^"\n]{1,200}|'[^'\n]{1,200}|\S+)/g,
    isLiteral,
  ],
  [
    new RegExp(`(\\b(?:sshpass|docker login|redis-cli)\\b[^\\n|;]{0,200}? -[pa] )(${VALUE})`, 'g'),
    isLiteral,
  ],
  [new RegExp(`(--[\\w-]{0,30}?(?:${SECRET_WORD}) )(?!-)(${VALUE})`, 'gi'), isFlagValue],
  [
    new RegExp(
      `((?:${SECRET_WORD})(?:\\\\?["'])?(?: {0,3}(?::=|=>|[:=：]) {0,3}))(${VALUE})`,
      'gi',
    ),
    isAssignedSecret,
  ],
  [
    /((?:密码|密碼|口令|密钥|密鑰|秘钥|金鑰|令牌)["']? ?(?:[:：=]|是|为|為|改成|改为)[:：]? ?["'“「]?)([!-~]{3,})/g,
    isLiteral,
  ],
  [/(\bpass(?:word|phrase) (?:is|was|to) )(\S{6,})/gi, (value) => /\d|[!#%@]./.test(value)],
  [
    /((?:key|token|secret|password|auth|signature|\bsig)(?:_\w{1,12})?(?: is)?[\\"' :=]{1,6})([\w+/=-]{20,})/gi,
    looksRandom,
  ],
];

/** The end of a private key whose start was cut off. */
const KEY_END = /-----END [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,9}-----/;

/** One quick pass that clears most text, so that the rules need not each scan it. */
const HINT = new RegExp(
  `${VENDOR_KEYS}|pass[wp]|[_-](?:pass|pwd|pat)\\b|secret|token|key|auth|credential|cookie|bearer|` +
    'basic |sig[n=]|://|curl|mysql|mariadb|sshpass|docker login|redis-cli|hook|/bot|[密令钥鑰]',
  'i',
);

/** Replaces every secret in the text with `<secret>`, in time that is linear in its length. */
export function redact(text: string): string {
  if (!HINT.test(text)) return text;
  return withoutKeyEnds(RULES.reduce(applyRule, text));
}

/** Whether a value under this key, such as `apiKey` or `db_password`, is a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !/(?:page|next|continuation)[_-]?token$/i.test(name);
}

function applyRule(text: string, [pattern, isSecret]: Rule): string {
  return text.replace(pattern, (match, lead: string, quoted: string) => {
    const value = quoted.replace(/^\\?["']/, '');
    const quote = quoted.slice(0, quoted.length - value.length);
    if (isSecret(value, lead + quote)) return lead + quote + REDACTED;
    // What was passed over may hold a secret of its own: `token: "password=…"`.
    if (value.length > 500 || !/[:=]/.test(value)) return match;
    return lead + quote + applyRule(value, [pattern, isSecret]);
  });
}

function withoutKeyEnds(text: string): string {
  const parts = text.split(KEY_END);
  const last = parts.pop() ?? '';
  return parts.map((part) => withoutTrailingBase64(part) + REDACTED).join('') + last;
}

function withoutTrailingBase64(text: string): string {
  let end = text.length;
  while (end > 0 && /[A-Za-z\d+/=\r\n\\]/.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** Not a variable, a template or a placeholder. */
function isLiteral(value: string): boolean {
  return !/^(?:\$[{(]|\$(?:[A-Z_][A-Z\d_]*|[a-z_]+|\d)(?![\w$@!#])|\{\{|[<{][\w -]+[>}]|%\w+%|\*{3}|\.{3}|…)/.test(
    value,
  );
}

/** Has a long run of mixed letters and digits, which names and paths do not. */
function looksRandom(value: string): boolean {
  const runs = value.split(/[/._-]/).filter((run) => run.length >= 10);
  return runs.some((run) =>
    /\d[A-Za-z]|[A-Za-z]\d\d|=$|(?:[a-z][A-Z]{2}.*){2}/.test(run.slice(0, 80)),
  );
}

function isFlagValue(value: string, lead: string): boolean {
  return (
    isLiteral(value) && !/^(?:flag|option|and|or|to|is|for)$/.test(value) && !/^--no-/.test(lead)
  );
}

const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|str|string|number|int|bool|boolean|any|required|optional|read|write|include|omit)\W*$/i;
const CODE = /^[=>:[{(&]|^[A-Za-z_][\w.:?]*[(<[]|^[A-Za-z_]+(?:\??\.[A-Za-z_]+)+[,;)]*$/;

function isAssignedSecret(value: string, lead: string): boolean {
  if (!isLiteral(value) || KEYWORD.test(value)) return false;
  if (/["']$/.test(lead)) return true;
  if (CODE.test(value.slice(0, 200))) return false;
  if (/\S=$/.test(lead) || /^pass/i.test(lead)) return true;
  // `token: expired` is prose, and `secret = config` is code.
  return value.length >= 6 && /[\d!#%@+]/.test(value);
}
