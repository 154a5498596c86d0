import { createHash } from 'node:crypto';

/** A made-up secret, and the text in which a person would paste it. */
export interface Secret {
  kind: string;
  /** The part that must be gone. */
  value: string;
  text: string;
}

const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const UPPER = LOWER.toUpperCase();
const DIGITS = '0123456789';
const ALNUM = LOWER + UPPER + DIGITS;
const HEX = `${DIGITS}abcdef`;

type Random = (length: number, alphabet?: string) => string;
type Maker = (random: Random) => [before: string, value: string, after?: string];

const base64 = (text: string) => Buffer.from(text).toString('base64');
const base64url = (text: string) => Buffer.from(text).toString('base64url');
const password = (random: Random) => `${random(1, UPPER)}${random(8, LOWER)}${random(3, DIGITS)}`;
const keyLines = (random: Random) => [random(64), random(64), `${random(30)}==`].join('\n');
const pem = (edge: string, type: string) => `-----${edge} ${type}-----`;

/** Assembled at run time, so that no scanner takes this file for a leak. */
const MAKERS: Record<string, Maker> = {
  'GitHub token': (r) => ['gh' + 'p_', r(36)],
  'GitHub fine-grained token': (r) => ['github' + '_pat_', `${r(22)}_${r(59)}`],
  'GitLab token': (r) => ['gl' + 'pat-', r(20)],
  'OpenAI key': (r) => ['sk-' + 'proj-', `${r(40)}_${r(33)}-${r(40)}`],
  'Anthropic key': (r) => ['sk-' + 'ant-api03-', `${r(50)}-${r(42)}AA`],
  'DeepSeek key': (r) => ['sk-', r(32, HEX)],
  'AWS key id': (r) => ['AK' + 'IA', r(16, `${UPPER}234567`)],
  'AWS secret key': (r) => ['aws_secret_access_key = ', `${r(13)}/${r(12)}+${r(13)}`],
  'aws configure': (r) => ['aws configure set aws_secret_access_key ', r(40)],
  'Alibaba key id': (r) => ['LT' + 'AI', r(20)],
  'Tencent secret id': (r) => ['AK' + 'ID', r(32)],
  'Google API key': (r) => ['AI' + 'zaSy', r(33)],
  'Google OAuth secret': (r) => ['GOC' + 'SPX-', r(28)],
  'Google access token': (r) => ['ya' + '29.', r(90)],
  'Slack token': (r) => ['xo' + 'xb-1234567890-1234567890123-', r(24)],
  'Slack webhook': (r) => ['https://hooks.sl' + 'ack.com/services/T0A1B2C3D/B0A1B2C3D/', r(24)],
  'Discord webhook': (r) => ['https://discord.com/api/web' + 'hooks/123456789012345678/', r(68)],
  'Feishu webhook': (r) => [
    'https://open.feishu.cn/open-apis/bot/v2/hook/',
    [8, 4, 4, 4, 12].map((length) => r(length, HEX)).join('-'),
  ],
  'Telegram bot token': (r) => ['https://api.telegram.org/bot1234567890:AA', r(33), '/getMe'],
  'Stripe key': (r) => ['sk_' + 'live_', r(24)],
  'Stripe webhook secret': (r) => ['wh' + 'sec_', r(32)],
  'npm token': (r) => ['np' + 'm_', r(36)],
  'PyPI token': (r) => ['pypi-' + 'AgEIcHlwaS5vcmc', r(70)],
  'Hugging Face token': (r) => ['h' + 'f_', r(34, LOWER + UPPER)],
  'SendGrid key': (r) => ['S' + 'G.', `${r(22)}.${r(43)}`],
  'Vault token': (r) => ['hv' + 's.', r(90)],
  'Docker Hub token': (r) => ['dckr' + '_pat_', r(27)],
  'DigitalOcean token': (r) => ['dop' + '_v1_', r(64, HEX)],
  'Databricks token': (r) => ['da' + 'pi', r(32, HEX)],
  'Shopify token': (r) => ['shp' + 'at_', r(32, HEX)],
  'Groq key': (r) => ['gs' + 'k_', r(52)],
  'Linear key': (r) => ['lin' + '_api_', r(40)],
  'Atlassian token': (r) => ['ATA' + 'TT3', r(180)],
  'Supabase token': (r) => ['sb' + 'p_', r(40, HEX)],
  'age key': (r) => ['AGE-SECRET' + '-KEY-1', r(58, UPPER + DIGITS)],
  'Sentry DSN': (r) => ['https://', r(32, HEX), '@o123.ingest.sentry.io/456'],
  JWT: (r) => [`${base64url('{"alg":"HS256"}')}.${base64url('{"sub":"1')}`, `${r(40)}.${r(43)}`],
  'PEM key': (r) => [
    `${pem('BEGIN', 'RSA PRIVATE KEY')}\n`,
    keyLines(r),
    `\n${pem('END', 'RSA PRIVATE KEY')}`,
  ],
  'PEM key without its end': (r) => [`${pem('BEGIN', 'OPENSSH PRIVATE KEY')}\n`, keyLines(r)],
  'PEM key without its start': (r) => ['', keyLines(r), `\n${pem('END', 'PRIVATE KEY')}`],
  'PGP key': (r) => [
    `${pem('BEGIN', 'PGP PRIVATE KEY BLOCK')}\n\n`,
    keyLines(r),
    `\n${pem('END', 'PGP PRIVATE KEY BLOCK')}`,
  ],
  'kubeconfig key': (r) => [`client-key-data: ${base64('-----BEGIN X')}`, r(120)],
  'URL password': (r) => ['postgres://app:', password(r), '@db.internal:5432/shop'],
  'URL password with no user': (r) => ['redis://:', password(r), '@cache:6379/0'],
  'URL password with an @': (r) => ['mongodb://app:Ab1@', password(r), '@db.internal/shop'],
  'URL token': (r) => ['https://', r(40, HEX), '@git.example.com/shop.git'],
  'query key': (r) => ['https://api.example.com/v1/items?key=', r(32), '&page=2'],
  'signed URL': (r) => ['https://a.blob.core.windows.net/b?sv=2022&sig=', r(43), '%3D'],
  'Go DSN': (r) => ['root:', password(r), '@tcp(127.0.0.1:3306)/shop'],
  'JDBC string': (r) => ['jdbc:mysql://db/shop?user=app&password=', password(r)],
  'ODBC string': (r) => ['Server=db;Uid=app;Pwd=', password(r), ';Database=shop'],
  'Azure storage string': (r) => ['AccountName=shop;AccountKey=', r(86), '==;EndpointSuffix=x'],
  'curl -u': (r) => ['curl -u admin:', password(r), ' https://example.com/api'],
  'curl --user': (r) => ['curl -s --user "admin:', password(r), '" https://example.com/api'],
  'curl -b': (r) => ["curl -b 'sid=", r(32), "' https://example.com/api"],
  'mysql -p': (r) => ['mysql -h db -u root -p', password(r), ' shop'],
  'sshpass -p': (r) => ["sshpass -p '", password(r), "' ssh deploy@host"],
  'redis-cli -a': (r) => ['redis-cli -h cache -a ', password(r), ' ping'],
  'docker login -p': (r) => ['docker login -u ci -p ', password(r), ' registry.example.com'],
  'piped to sudo': (r) => ["echo '", password(r), "' | sudo -S systemctl restart shop"],
  'piped to --password-stdin': (r) => ['echo ', r(24), ' | docker login -u ci --password-stdin'],
  'gh secret set': (r) => ['gh secret set DEPLOY --body "', r(24), '"'],
  'kubectl literal': (r) => [
    'kubectl create secret generic db --from-literal=password=',
    password(r),
  ],
  '--password': (r) => ['deploy --password ', password(r), ' --env prod'],
  '--api-key=': (r) => ['deploy --api-key=', r(28), ' --env prod'],
  'openssl pass:': (r) => ['openssl pkcs12 -in a.p12 -passin pass:', password(r)],
  'keytool -storepass': (r) => ['keytool -list -storepass ', password(r)],
  'SQL user': (r) => ["CREATE USER app IDENTIFIED BY '", password(r), "';"],
  'SQL role': (r) => ["ALTER ROLE app WITH PASSWORD '", password(r), "';"],
  'Bearer header': (r) => ['curl -H "Authorization: Bearer ', r(32), '" https://example.com'],
  'Basic header': (r) => ['Authorization: Basic ', base64(`admin:${password(r)}`)],
  'Token header': (r) => ['Authorization: Token ', r(40, HEX)],
  'key header': (r) => ['X-Api-Key: ', r(32)],
  cookie: (r) => ['Cookie: theme=dark; sessionid=', r(32, LOWER + DIGITS), '; lang=en'],
  'Set-Cookie': (r) => ['Set-Cookie: _shop_session=', r(40), '; Path=/; HttpOnly'],
  '.env': (r) => ['DB_PASSWORD=', password(r)],
  '.env with a short name': (r) => ['DB_PASS=', password(r)],
  '.env with any key': (r) => ['MAPS_KEY=', r(32, HEX)],
  '.env with symbols': (r) => ['SMTP_PASSWORD=x!#', `${password(r)}&${password(r)}`],
  'exported passphrase': (r) => ['export PASSPHRASE="two ', `${r(9, LOWER)} ${r(9, LOWER)}`, '"'],
  PGPASSWORD: (r) => ['PGPASSWORD=', password(r), ' psql -h db'],
  'Dockerfile ENV': (r) => ['ENV API_TOKEN ', r(28)],
  JSON: (r) => ['{"user": "app", "clientSecret": "', r(30), '"}'],
  'escaped JSON': (r) => ['curl -d "{\\"password\\":\\"', password(r), '\\"}" example.com'],
  'Docker config': (r) => ['{"auths":{"r.example.com":{"auth":"', base64(`ci:${r(16)}`), '"}}}'],
  YAML: (r) => ['database:\n  password: ', password(r)],
  'YAML of letters': (r) => ['database:\n  password: ', r(14, LOWER)],
  'Kubernetes env': (r) => ['- name: DB_PASSWORD\n  value: "', password(r), '"'],
  'XML element': (r) => ['<password>', password(r), '</password>'],
  'XML attribute': (r) => ['<add key="ApiKey" value="', r(28), '" />'],
  properties: (r) => ['spring.datasource.password=', password(r)],
  npmrc: (r) => ['//registry.example.com/:_authToken=', r(36)],
  netrc: (r) => ['machine example.com login ci password ', password(r)],
  'typed constant': (r) => ['const apiKey: string = "', r(28), '";'],
  'PHP define': (r) => ["define('DB_PASSWORD', '", password(r), "');"],
  'Python environ': (r) => ["os.environ['SERVICE_TOKEN'] = '", r(28), "'"],
  'PowerShell variable': (r) => ["$env:API_KEY = '", r(28), "'"],
  'Markdown label': (r) => ['**Password:** `', password(r), '`'],
  'said in English': (r) => ['my password is ', password(r), ', please log in'],
  'said at length': (r) => ['the password for the staging database is ', password(r)],
  'said in passing': (r) => ['log in as admin with password ', password(r)],
  'key that is handed over': (r) => ["here's the API key ", r(32)],
  'said in Chinese': (r) => ['数据库密码是', password(r), '，帮我连一下'],
  'said in traditional Chinese': (r) => ['密碼：', password(r)],
  'Chinese with no verb': (r) => ['账号 admin 密码 ', password(r)],
  'Chinese key': (r) => ['密钥为 ', r(32, HEX)],
};

/** The same seed gives the same secrets. */
export function secrets(seed: string | number = 0): Secret[] {
  return Object.entries(MAKERS).map(([kind, make]) => {
    const [before, value, after = ''] = make(randomText(`${seed} ${kind}`));
    return { kind, value, text: before + value + after };
  });
}

function randomText(seed: string): Random {
  let calls = 0;
  return (length, alphabet = ALNUM) => {
    const hash = createHash('shake256', { outputLength: length }).update(`${seed} ${calls++}`);
    return [...hash.digest()].map((byte) => alphabet[byte % alphabet.length]).join('');
  };
}

/** So many characters of a secret are too many to be there by chance. */
const TELLING = 8;

/** Makes a search for the kinds of which a text holds a telling part, in any case. */
export function finderOf(planted: Pick<Secret, 'kind' | 'value'>[]): (text: string) => string[] {
  const kinds = new Map<string, string>();
  for (const { kind, value } of planted) {
    for (const part of partsOf(value)) kinds.set(part, kind);
  }
  return (text) => [...new Set(partsOf(text).flatMap((part) => kinds.get(part) ?? []))];
}

function partsOf(text: string): string[] {
  const runs = new Set(text.toLowerCase().match(/[a-z\d]+/g));
  return [...runs].flatMap((run) =>
    Array.from({ length: run.length - TELLING + 1 }, (_, at) => run.slice(at, at + TELLING)),
  );
}
