import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import * as installs from './installs.js';

const { awkwardFolder, installGlobally, installLocally, pathWith, ROOT } = installs;

/** The folders of the Nodes to try: this one, and those in `OTHER_NODES`. */
const NODES = [dirname(process.execPath), ...(process.env.OTHER_NODES?.split(delimiter) ?? [])];
const REQUEST = 'open a PR for this';
const SKILL = 'open-pull-request';
const CURE = /^error: .*SQLite.*(npm rebuild|install it again).*\n$/;

const tarball = installs.packTarball(NODES[0]);
const gitUrl = installs.gitUrl();
const WAYS = {
  'the tarball, globally': (node) => installGlobally(node, tarball),
  'the tarball, in a project': (node) => installLocally(node, tarball),
  'git, globally': (node) => installGlobally(node, '--install-links', gitUrl),
};

/** The example history, as if its work had been done in this folder. */
function writeHistory(home, folder) {
  const examples = join(ROOT, 'examples/claude-code');
  const target = join(home, '.claude/projects/storefront');
  mkdirSync(target, { recursive: true });
  for (const name of readdirSync(examples)) {
    const history = readFileSync(join(examples, name), 'utf8');
    writeFileSync(join(target, name), history.replaceAll('/home/user/code/storefront', folder));
  }
}

/** Someone with Claude Code and its history, and with Wonted and this Node on their PATH. */
function newUser(node, { bin, project }) {
  const [home, cwd] = [awkwardFolder(), awkwardFolder()];
  writeHistory(home, cwd);
  const options = { cwd, env: { HOME: home, PATH: pathWith(bin, node) }, encoding: 'utf8' };
  const attempt = (program, args, more) => spawnSync(program, args, { ...options, ...more });
  function run(program, args, more) {
    const { status, stdout, stderr } = attempt(program, args, more);
    expect({ status, stderr }, stdout).toEqual({ status: 0, stderr: '' });
    return stdout;
  }
  const read = (path) => JSON.parse(readFileSync(join(home, path), 'utf8'));
  return { home, cwd, bin, project, options, attempt, run, read };
}

describe.each(NODES)('on the Node in %s', (node) => {
  describe.each(Object.keys(WAYS))('from %s', (way) => {
    let user;
    beforeAll(() => {
      user = newUser(node, WAYS[way](node));
      user.run('wonted', ['learn']);
      user.run('wonted', ['install', '--yes']);
    });

    test('the hook answers as the host calls it', () => {
      const [{ command, args }] =
        user.read('.claude/settings.json').hooks.UserPromptSubmit[0].hooks;
      const event = { hook_event_name: 'UserPromptSubmit', session_id: 'a', cwd: user.cwd };
      const input = JSON.stringify({ ...event, prompt: REQUEST });
      const env = { HOME: user.home };
      expect(user.run(command, args ?? [], { input, env, shell: !args })).toContain(SKILL);
    });

    test('the MCP server answers as the host starts it', async () => {
      const { command, args } = user.read('.claude.json').mcpServers.wonted;
      const transport = new StdioClientTransport({
        command,
        args,
        ...user.options,
        stderr: 'pipe',
      });
      const stderr = text(transport.stderr);
      const client = new Client({ name: 'test', version: '1.0.0' });
      await client.connect(transport);
      const answer = await client.callTool({
        name: 'search_skills',
        arguments: { query: REQUEST, cwd: user.cwd },
      });
      await client.close();
      expect(answer.content[0].text).toContain(SKILL);
      expect(await stderr).toBe('');
    });

    test('the dashboard serves its page, its script and the skills', async () => {
      const server = spawn('wonted', ['ui', '--port', '0', '--json'], user.options);
      onTestFinished(() => server.kill());
      const stderr = text(server.stderr);
      const [line] = await once(createInterface({ input: server.stdout }), 'line');
      const { origin, search } = new URL(JSON.parse(line).url);
      const get = async (path) => (await fetch(origin + path + search)).text();
      const [script] = /\/assets\/[^"]+\.js/.exec(await get('/'));
      expect(await get(script)).toContain('createRoot');
      expect(await get('/api/skills')).toContain(SKILL);
      server.kill();
      expect(await stderr).toBe('');
    });

    test('the library can be imported', () => {
      const program = `import { open } from 'wonted';
        const wonted = await open();
        const { matches } = await wonted.recall('${REQUEST}', { cwd: '${user.cwd}' });
        console.log(matches[0].name);
        await wonted.close();`;
      const args = ['--input-type=module', '--eval', program];
      expect(user.run('node', args, { cwd: user.project })).toBe(`${SKILL}\n`);
    });

    test('doctor finds no fault', () => {
      expect(user.run('wonted', ['doctor'])).toContain('loads the SQLite module');
    });

    test.each(NODES.filter((other) => other !== node))(
      'the Node in %s works too, or gets a cure',
      (other) => {
        const env = { HOME: user.home, PATH: pathWith(user.bin, other) };
        const { status, stderr } = user.attempt('wonted', ['doctor'], { env });
        // From Node 22 on, one module fits every Node.
        expect(stderr).toMatch(status === 0 ? /^$/ : CURE);
      },
    );
  });

  test('a global install from git that would leave a dead link is refused', () => {
    expect(() => installGlobally(node, gitUrl)).toThrow('add --install-links');
  });
});
