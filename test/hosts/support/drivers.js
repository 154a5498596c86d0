// How each host is pointed at the mock model and given one prompt, with nothing of Wonted's in it.
import { approveInCodex, approveInHermes } from './approvals.js';

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

const claudeCode = {
  files: () => ({
    '.claude/settings.json': json({
      permissions: { allow: ['Bash', 'Write', 'Skill', 'mcp__wonted'] },
    }),
  }),
  env: (url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'mock',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  }),
  args: ['--permission-mode', 'default', '--print'],
  resume: ['--continue'],
  shell: (command) => ({ name: 'Bash', input: { command } }),
  write: (file_path, content) => ({ name: 'Write', input: { file_path, content } }),
  load: (skill) => ({ name: 'Skill', input: { skill } }),
  mcp: (tool, input) => ({ name: `mcp__wonted__${tool}`, input }),
};

/** Codex gives its own models one tool, which runs a script that calls the others. */
const script = (tool, input) => ({
  name: 'exec',
  input: `text(await tools.${tool}(${JSON.stringify(input)}));`,
});

const codex = {
  files: (url) => ({
    '.codex/config.toml': `model = "gpt-6.3-astra"
model_provider = "mock"
check_for_update_on_startup = false
approval_policy = "never"
sandbox_mode = "danger-full-access"

[analytics]
enabled = false

[features]
plugins = false
apps = false
daemon_auto_start = false
unbounded_connection_retries = false

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
wire_api = "responses"
`,
  }),
  approve: approveInCodex,
  args: ['exec', '--strict-config'],
  resume: ['resume', '--last'],
  shell: (cmd) => script('exec_command', { cmd }),
  write: (path, line) =>
    script('apply_patch', `*** Begin Patch\n*** Add File: ${path}\n+${line}\n*** End Patch`),
  load: (name) => script('exec_command', { cmd: `cat ~/.agents/skills/${name}/SKILL.md` }),
  mcp: (tool, input) => script(`mcp__wonted__${tool}`, input),
};

const geminiCli = {
  files: () => ({
    '.gemini/settings.json': json({
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    }),
  }),
  env: (url) => ({
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: 'mock',
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
  }),
  args: ['--model', 'gemini-2.5-flash', '--yolo'],
  resume: ['--resume', 'latest'],
  shell: (command) => ({ name: 'run_shell_command', input: { command } }),
  write: (file_path, content) => ({ name: 'write_file', input: { file_path, content } }),
  load: (name) => ({ name: 'activate_skill', input: { name } }),
  mcp: (tool, input) => ({ name: `mcp_wonted_${tool}`, input }),
};

const opencode = {
  files: (url) => ({
    '.config/opencode/opencode.json': json({
      $schema: 'https://opencode.ai/config.json',
      autoupdate: false,
      provider: {
        anthropic: { options: { baseURL: `${url}/v1`, apiKey: 'mock' }, models: { mock: {} } },
      },
    }),
  }),
  env: () => ({
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
    // Before it loads any plugin, it tries for a minute to fetch its plugin package.
    npm_config_offline: 'true',
  }),
  args: ['run', '--model', 'anthropic/mock'],
  // It would put quotes around one argument that has spaces.
  prompt: (text) => text.split(' '),
  resume: ['--continue'],
  shell: (command) => ({ name: 'bash', input: { command, description: 'Runs a command' } }),
  write: (filePath, content) => ({ name: 'write', input: { filePath, content } }),
  load: (name) => ({ name: 'skill', input: { name } }),
  mcp: (tool, input) => ({ name: `wonted_${tool}`, input }),
};

const pi = {
  files: (url) => ({
    '.pi/agent/models.json': json({
      providers: {
        mock: {
          baseUrl: `${url}/v1`,
          api: 'openai-completions',
          apiKey: 'mock',
          models: [{ id: 'mock' }],
        },
      },
    }),
  }),
  env: () => ({ PI_OFFLINE: '1' }),
  args: ['--model', 'mock/mock', '--print'],
  resume: ['--continue'],
  shell: (command) => ({ name: 'bash', input: { command } }),
  write: (path, content) => ({ name: 'write', input: { path, content } }),
  load: (name) => ({ name: 'read', input: { path: `~/.agents/skills/${name}/SKILL.md` } }),
  mcp: (tool, input) => ({ name: `mcp__wonted__${tool}`, input }),
};

const hermes = {
  files: (url) => ({
    '.hermes/config.yaml': `model:
  provider: custom
  default: mock
  base_url: ${url}/v1
  api_key: mock
  context_length: 200000
security:
  tirith_enabled: false
  allow_lazy_installs: false
`,
  }),
  approve: approveInHermes,
  hearsOfFailuresLate: true,
  args: ['chat', '--quiet'],
  prompt: (text) => ['--query', text],
  resume: ['--continue'],
  shell: (command) => ({ name: 'terminal', input: { command } }),
  write: (path, content) => ({ name: 'write_file', input: { path, content } }),
  load: (name) => ({ name: 'skill_view', input: { name } }),
  mcp: (tool, input) => ({ name: `mcp__wonted__${tool}`, input }),
};

export const DRIVERS = {
  'claude-code': claudeCode,
  codex,
  'gemini-cli': geminiCli,
  opencode,
  pi,
  hermes,
};
