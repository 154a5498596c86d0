// How each host is pointed at the mock model and given one prompt, with nothing of Wonted's in it.
import { approveInCodex, approveInHermes } from './approvals.js';

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

const claudeCode = {
  files: () => ({
    '.claude/settings.json': json({ permissions: { allow: ['Bash', 'mcp__wonted'] } }),
  }),
  env: (url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'mock',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  }),
  args: ['--permission-mode', 'default', '--print'],
  resume: ['--continue'],
  shell: (command) => ({ name: 'Bash', input: { command } }),
  mcp: (tool, input) => ({ name: `mcp__wonted__${tool}`, input }),
};

const codex = {
  files: (url) => ({
    '.codex/config.toml': `model = "mock"
model_provider = "mock"
check_for_update_on_startup = false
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
  shell: (cmd) => ({ name: 'exec_command', input: { cmd } }),
  mcp: (name, input) => ({ namespace: 'mcp__wonted', name, input }),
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
