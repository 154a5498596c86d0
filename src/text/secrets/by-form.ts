import { anyOf } from '../patterns.ts';
import { always, BLANK, type RuleGroup, rule } from './rule.ts';
import { isLiteral, looksRandom } from './values.ts';

const VENDOR_KEY = anyOf(
  /sk-(?=[\w-]{0,80}[\dA-Z])[\w-]{20,}/,
  /(?:[sr]k_(?:live|test)|whsec|gh[pousr]|npm|hf|gsk|r8|sbp|wonted)_[A-Za-z\d]{16,}/,
  /(?:do[opr]_v1|shp(?:at|ca|pa|ss)|sk|rnd|nfp|pypi|rubygems|sntry[su])_[A-Za-z\d]{24,}/,
  /(?:github_pat|lin_api|ntn|glsa|glc|vc[piark]|ops|figd)_(?=\w{0,80}[\dA-Z])[\w-]{30,}/,
  /(?:dckr_pat|sb_secret|lsv2_pt|pscale_(?:pw|tkn))_[\w-]{24,}/,
  /(?:gl(?:pat|rt|dt|ptt)|xox[a-z]|xapp|xai|pplx|tvly)-(?=[\w-]{0,80}[\dA-Z])[\w-]{16,}/,
  /(?:GOCSPX|pypi|nvapi|tskey|xkeysib|PMAK|NRAK)-(?=[\w-]{0,80}[\dA-Z])[\w-]{16,}/,
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}\b/,
  /(?:AIza[\w-]{30,}|LTAI[A-Za-z\d]{12,}|AKID[A-Za-z\d]{28,}|dapi[a-f\d]{32})/,
  /(?:ATATT3|AGE-SECRET-KEY-1)[\w=-]{40,}/,
  /(?:ya29|hv[sbr]|dp\.(?:pt|st))\.[\w-]{20,}/,
  /\d{8,10}:AA[\w-]{33}/,
  // These two may fail after a long run, so they are not tried again inside it.
  /(?<![\w-][_-])SG\.[\w-]{16,}\.[\w-]{16,}/,
  /(?<![\w-][_-])eyJ[\w-]{8,}\.[\w-]{2,}(?:\.[\w-]*)?/,
  // A PEM block in base64, as a kubeconfig or a Kubernetes secret holds it.
  /LS0tLS1CRUdJTi[A-Za-z\d+/=]{40,}/,
);

/** After a dash or an underscore, a vendor's prefix may be only a word in a long name. */
const isWholeKey = (key: string, lead: string) =>
  !/[_-]/.test(lead) || looksRandom(key) || /^[A-Z\d]+$/.test(key);

const BEFORE_KEY = /(?<![\w-])|[_-]|\\[nrt]|%[\dA-F]{2}/;
const WEBHOOK = anyOf(
  /hooks\.slack\.com\/(?:services|workflows|triggers)\//,
  /\/api\/webhooks\/|\/bot\/v2\/hook\/|\/IncomingWebhook\/|\/bot(?=\d{6,12}:)/,
);

const keyEdge = (edge: string) => `-----${edge} [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,9}-----`;
const KEY_LINE = /[A-Za-z\d+/=]{32,}/.source;
/** Between a key's lines may stand its headers, or the marks of a diff or a listing. */
const KEY_LINES = `(?:.{0,120}?${KEY_LINE}){0,1000}`;
const LAST_LINE = `${BLANK}{1,4}[A-Za-z\\d+/=]{1,31}(?=$|[\\r\\n\\\\"'])`;
const KEY_REST = `${KEY_LINES}(?:.{0,120}?${keyEdge('END')}|${LAST_LINE})?`;

/** A first line with no key after it, as in a manual, is no secret. */
const hasBody = (key: string) => key.indexOf('-----', 5) + 5 < key.length;

export const PRIVATE_KEYS: RuleGroup = {
  hint: /PRIVATE KEY/,
  rules: [rule('', keyEdge('BEGIN') + KEY_REST, hasBody, 'gs')],
};

const KEY_END = new RegExp(`(${keyEdge('END')})`);
const LINES_AT_END = new RegExp(`$(?<=((?:${KEY_LINE}.{0,60}?){1,1000}))`, 's');

/** Hides the lines before the end of a private key whose start was cut off. */
export function withoutKeyEnds(text: string, hide: (key: string) => string): string {
  const parts = text.split(KEY_END);
  let kept = '';
  for (let at = 0; at < parts.length; at += 2) {
    const [before = '', end = ''] = parts.slice(at, at + 2);
    const lines = end && LINES_AT_END.exec(before)?.[1];
    kept += lines ? before.slice(0, -lines.length) + hide(lines + end) : before + end;
  }
  return kept;
}

/** Secrets that their form, or their place in an address, gives away. */
export const BY_FORM: RuleGroup[] = [
  {
    hint: /[A-Z\d][\w.-]{12}/,
    rules: [rule(BEFORE_KEY.source, VENDOR_KEY.source, isWholeKey, 'g')],
  },
  { hint: /hook|\/bot/, rules: [rule(WEBHOOK.source, /[\w/:-]{20,}/.source, always, 'g')] },
  {
    hint: /@/,
    rules: [
      { pattern: /(:\\?\/\\?\/[^\s:/]{0,100}:)([^\s/"']{1,200})(?=@)/g, isSecret: isLiteral },
      { pattern: /(:\/\/)([\w-]{20,200})(?=[@:])/g, isSecret: looksRandom },
      { pattern: /(\w:)([^\s:"']{1,100})(?=@(?:tcp|unix)\()/g, isSecret: isLiteral },
    ],
  },
];
