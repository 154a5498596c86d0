import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { lacks } from './support/cli.ts';
import { holdsText } from './support/library.ts';
import { ALL_HOSTS, newMachine } from './support/machine.ts';

const CONFIGS = {
  '.claude/settings.json':
    '\uFEFF{\r\n\t"hooks": {\r\n\t\t"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]\r\n\t},\r\n\t"model": "small"\r\n}',
  '.codex/config.toml':
    '# mine\nmodel = "small"\n\n[mcp_servers.other]\ncommand = "other" # keep\n',
  '.gemini/settings.json': '{\n    // dark is kinder\n    "theme": "dark" // really\n}\n',
  '.hermes/config.yaml':
    '# mine\npersona: a long line that was\n  folded by hand\nhooks:\n  on_session_end:\n  - command: say done # keep\ntools:\n- web\n',
  '.config/opencode/opencode.jsonc': '{\n  "mcp": {},\n  "share": "disabled",\n}\n',
};

test('gives Codex and pi their first MCP server', () => {
  const { json, read } = newMachine(ALL_HOSTS);
  json('install', '--yes');

  const servers = { wonted: { args: expect.arrayContaining(['mcp']) } };
  expect(parseToml(read('.codex/config.toml'))).toMatchObject({ mcp_servers: servers });
  expect(JSON.parse(read('.pi/agent/mcp.json'))).toMatchObject({ mcpServers: servers });
});

test('install is idempotent, and uninstall gives back every byte and folder', () => {
  const machine = newMachine(ALL_HOSTS, CONFIGS);
  const before = machine.snapshot();
  const report = machine.json('install', '--yes');
  expect(report.problems).toEqual([]);
  expect(report.hosts.filter((host) => host.approval).map(({ name }) => name)).toEqual([
    'codex',
    'hermes',
  ]);
  const backups = readdirSync(report.backups).map((name) =>
    readFileSync(join(report.backups, name), 'utf8'),
  );
  expect(backups.sort()).toEqual(Object.values(CONFIGS).sort());

  const installed = machine.snapshot();
  expect(machine.json('install', '--yes').hosts.flatMap((host) => host.changes)).toEqual([]);
  expect(machine.snapshot()).toEqual(installed);
  machine.json('uninstall', '--yes');
  expect(machine.snapshot()).toEqual(before);
});

test('only the latest backup of a config is kept, and none after uninstall', () => {
  const { json, read, write, env } = newMachine([], {
    '.codex/config.toml': 'key = "first-key"\n',
  });
  const { backups } = json('install', '--yes');
  write({ '.codex/config.toml': read('.codex/config.toml').replace('first', 'second') });
  json('install', '--yes');
  expect(readdirSync(backups)).toHaveLength(1);
  expect(holdsText(env.WONTED_HOME, 'first-key')).toBe(false);
  json('uninstall', '--yes');
  expect(read('.codex/config.toml')).toBe('key = "second-key"\n');
  expect(readdirSync(backups)).toEqual([]);
});

test("each config keeps its style and its owner's entries", () => {
  const { json, read } = newMachine(ALL_HOSTS, CONFIGS);
  json('install', '--yes');
  const claude = read('.claude/settings.json');
  expect(claude).toMatch(/^\uFEFF\{\r\n/);
  expect(claude).not.toMatch(/[^\r]\n|\n /);
  const { hooks } = JSON.parse(claude.slice(1));
  expect(Object.keys(hooks)).toEqual([
    'Stop',
    'SessionStart',
    'UserPromptSubmit',
    'PostToolUseFailure',
  ]);
  expect(hooks.Stop).toHaveLength(2);
  expect(read('.gemini/settings.json')).toContain('    "theme": "dark", // really\n    "hooks"');
  expect(Object.keys(parseToml(read('.codex/config.toml')).mcp_servers)).toEqual([
    'other',
    'wonted',
  ]);
  expect(read('.hermes/config.yaml')).toContain(
    'was\n  folded by hand\nhooks:\n  on_session_end:\n  - command: say done # keep\n',
  );
  expect(parseYaml(read('.hermes/config.yaml')).hooks.on_session_end).toHaveLength(2);
});

test('uninstall keeps what the user and the host have changed since', () => {
  const machine = newMachine(ALL_HOSTS, { ...CONFIGS });
  machine.json('install', '--yes');
  const change = (text) => text.replace(/small|dark"|web|disabled/, 'x$&');
  const trust = '\n[hooks.state.first]\ntrusted_hash = "sha256:1"\n';
  const expected = {};
  for (const [path, original] of Object.entries(CONFIGS)) {
    const more = path.endsWith('.toml') ? trust : '';
    machine.write({ [path]: change(machine.read(path)) + more });
    expected[path] = change(original) + more;
  }
  machine.write({ '.claude.json': machine.read('.claude.json').replace('{', '{"starts": 2,') });
  machine.json('uninstall', '--yes');

  const squeezed = (text) => text.replace(/\s/g, '');
  for (const path of Object.keys(CONFIGS)) {
    expect(squeezed(machine.read(path))).toBe(squeezed(expected[path]));
  }
  expect(JSON.parse(machine.read('.claude.json'))).toEqual({ starts: 2 });
});

test('uninstall works after the home was deleted', () => {
  const { json, env, snapshot } = newMachine(ALL_HOSTS, CONFIGS);
  json('install', '--yes');
  rmSync(env.WONTED_HOME, { recursive: true });
  json('uninstall', '--yes');
  expect(JSON.stringify(snapshot())).not.toContain('cli.cjs');
});

test('without a terminal and without --yes it shows the changes and makes none', () => {
  const machine = newMachine(['.claude']);
  const before = machine.snapshot();
  const { status, stdout } = machine.run('install');
  expect(status).toBe(0);
  expect(stdout).toMatch(/\+ +"UserPromptSubmit".*Nothing was changed/s);
  expect(machine.snapshot()).toEqual(before);
});

test.skipIf(lacks('script', '--version'))('at a terminal it asks once', async () => {
  const { atTerminal, at } = newMachine(['.claude', '.codex']);
  await atTerminal(['install'], [['Make these changes?', 'n']]);
  expect(existsSync(at('.claude.json'))).toBe(false);
  const { screen } = await atTerminal(
    ['install'],
    [
      ['Make these changes?', 'y'],
      ['by meaning', 'n'],
    ],
  );
  expect(screen).toContain('type /hooks');
  expect(existsSync(at('.claude.json'))).toBe(true);
});

test.each([
  ['.claude/settings.json', '{"hooks": ', 'not valid JSON'],
  ['.claude/settings.json', '{"hooks": {"Stop": "say"}}', 'hooks.Stop is not a list'],
  ['.claude/settings.json', '[]', 'top level is not a mapping'],
  ['.claude/settings.json', Buffer.from([0xff, 0xfe, 0x7b, 0]), 'not UTF-8 text'],
  ['.claude.json', '{"mcpServers": {"wonted": {"command": "mine"}}}', 'not written by Wonted'],
  ['.codex/config.toml', 'model = ', 'TOML'],
  ['.codex/config.toml', 'mcp_servers = { other = { command = "other" } }', 'TOML'],
  ['.hermes/config.yaml', 'hooks: [', 'not valid YAML'],
  ['.pi/agent/extensions/wonted.ts', '// mine', 'did not write'],
])('%s holding %j is named and left untouched', (path, content, cause) => {
  const machine = newMachine(ALL_HOSTS, { [path]: content });
  const { problems } = machine.json('install', '--yes');
  expect(problems).toEqual([{ path: machine.at(path), cause: expect.stringContaining(cause) }]);
  expect(existsSync(machine.at('.cursor/hooks.json'))).toBe(true);
  machine.json('uninstall', '--yes');
  expect(readFileSync(machine.at(path))).toEqual(Buffer.from(content));
});

test('a linked config stays a link, and keeps its mode', () => {
  const { json, at, read } = newMachine(['.claude'], { 'dotfiles/claude.json': '{}' });
  chmodSync(at('dotfiles/claude.json'), 0o640);
  symlinkSync(at('dotfiles/claude.json'), at('.claude/settings.json'));
  json('install', '--yes');
  expect(lstatSync(at('.claude/settings.json')).isSymbolicLink()).toBe(true);
  expect(statSync(at('dotfiles/claude.json')).mode & 0o777).toBe(0o640);
  expect(read('dotfiles/claude.json')).toContain('hook claude-code');
});

test('the hook before tools follows its setting, and a moved Node is replaced in place', () => {
  const { json, read, at } = newMachine(['.codex']);
  const hooks = () => JSON.parse(read('.codex/hooks.json')).hooks;
  json('config', 'warn-before-tools', 'true');
  json('install', '--yes');
  const { PreToolUse, ...others } = hooks();
  expect(PreToolUse[0].matcher).toBe('Bash');

  writeFileSync(
    at('.codex/hooks.json'),
    read('.codex/hooks.json').replaceAll(process.execPath, '/old/node'),
  );
  json('config', 'warn-before-tools', 'false');
  json('install', '--yes');
  expect(hooks()).toEqual(others);
  json('uninstall', '--yes');
  expect(readdirSync(at('.codex'))).toEqual([]);
});

test('--host sets up one host, and an unknown or absent one is a clear error', () => {
  const { json, run } = newMachine([]);
  expect(run('install', '--yes').stderr).toContain('No agent was found');
  expect(run('install', '--host', 'emacs').stderr).toContain('Use claude-code, codex');
  expect(json('install', '--host', 'pi', '--yes').hosts.map(({ name }) => name)).toEqual(['pi']);
});
