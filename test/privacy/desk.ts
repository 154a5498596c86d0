import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { routes } from '../../src/server/routes/all.ts';
import { startUi } from '../support/browser.ts';
import { CLI } from '../support/cli.ts';
import { openHome, writeFiles } from '../support/library.ts';
import { serveModel } from '../support/model-server.ts';
import { scratch } from '../support/scratch.ts';
import { clientOf } from '../support/service.ts';

/** A text that Wonted stored, printed or sent, and where. */
export type Trace = [place: string, text: string];

/** A person's machine with two hosts and a mock model, which is also its embedder. */
export async function newDesk() {
  const user = writeFiles(scratch(), {
    '.gitconfig': '[user]\nname = dev\nemail = dev@example.com\n',
  });
  for (const host of ['.claude', '.codex']) mkdirSync(join(user, host));
  const script = [];
  const model = await serveModel([(request) => replyTo(request, script)]);
  const [home, temp] = [scratch(), scratch()];
  const env = {
    ...model.env,
    PATH: process.env.PATH,
    HOME: user,
    USERPROFILE: user,
    TMPDIR: temp,
    WONTED_HOME: home,
    WONTED_EMBEDDER: model.env.WONTED_MODEL,
  };
  const printed: Trace[] = [];

  /** The built command line. It does not block, because the model is served by this process. */
  async function cli(args, { cwd = user, input = '' } = {}) {
    const child = spawn(process.execPath, [CLI, ...args], { env, cwd });
    child.stdin.end(input);
    const [out, err] = await Promise.all([child.stdout, child.stderr].map((it) => text(it)));
    if (child.exitCode === null) await once(child, 'close');
    printed.push([`wonted ${args[0]}`, out + err]);
    return out + err;
  }

  const hook = (name, cwd, fields = {}) => {
    const event = { hook_event_name: name, session_id: `s${printed.length}`, cwd, ...fields };
    return cli(['hook', 'claude-code'], { input: JSON.stringify(event) });
  };

  const wonted = await openHome({ home, env });
  return { user, home, temp, env, wonted, cli, hook, printed, script, requests: model.requests };
}

/** The agent gets the replies of the script in turn. Others get the least that they accept. */
function replyTo({ body, text: asked }, script) {
  if (body.tools) return script.shift() ?? 'Done.';
  if (asked.includes('You judge whether')) return '{"reason":"It ran.","verdict":"success"}';
  return '{}';
}

/** Starts a desk's dashboard. It gives one input to many routes, and each takes what it knows. */
export async function dashboardOf(desk) {
  const { url } = await startUi(desk);
  const client = clientOf(url.origin, { authorization: `Bearer ${url.searchParams.get('token')}` });
  return async (pattern: RegExp, input) => {
    const answers = [];
    for (const route of Object.keys(routes).filter((name) => pattern.test(name))) {
      const { status, body } = await client.call(route, input);
      answers.push({ route, status, text: JSON.stringify(body) });
    }
    return answers;
  };
}

export function newProject(name, remote = `https://git.example.com/team/${name}.git`) {
  const config = `[remote "origin"]\n\turl = ${remote}\n`;
  return writeFiles(join(realpathSync(scratch()), name), { '.git/config': config });
}

/** The name and the raw bytes of each file, so a database's log and free pages too. */
export function filesIn(folder): Trace[] {
  return readdirSync(folder, { recursive: true })
    .filter((name) => lstatSync(join(folder, name)).isFile())
    .map((name) => [name, `${name}\n${readFileSync(join(folder, name), 'utf8')}`]);
}

/** What a call returns, or the words in which it refuses. */
export const answerOf = (call) => call.then(JSON.stringify, (error) => error.message);
