import { spawnSync } from 'node:child_process';
import { problemOf } from '../../hosts/problem.ts';
import { WontedError } from '../../text/error.ts';

const TIME_LIMIT_MS = 30_000;
const WORD = /"([^"]*)"|'([^']*)'|\S+/g;

// PowerShell would read an argument as code, so there the question comes in a variable.
const BALLOON = `Add-Type -AssemblyName System.Windows.Forms, System.Drawing
$icon = New-Object System.Windows.Forms.NotifyIcon
$icon.Icon = [System.Drawing.SystemIcons]::Question
$icon.Visible = $true
$icon.ShowBalloonTip(5000, 'Wonted', $env:WONTED_QUESTION, 'None')
Start-Sleep 5
$icon.Dispose()`.replaceAll('\n', '; ');
const APPLE_SCRIPT = [
  'on run argv',
  'display notification (item 1 of argv) with title "Wonted"',
  'end run',
].flatMap((line) => ['-e', line]);

/** Shows a question on the desktop, or gives it to the user's command. No shell ever sees it. */
export function notify(question: string, command: string, env: NodeJS.ProcessEnv): void {
  const [program = '', ...args] = command ? [...wordsOf(command), question] : desktop(question);
  const { status, error, stderr } = spawnSync(program, args, {
    env: { ...env, WONTED_QUESTION: question },
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
    timeout: TIME_LIMIT_MS,
    windowsHide: true,
  });
  if (status === 0) return;
  const cause = error
    ? problemOf(program, error).cause
    : stderr.trim() || `it ended with ${status}`;
  const remedy = 'Set another with `wonted config notify-command`.';
  throw new WontedError('bad-setting', `Cannot notify with ${program}: ${cause}. ${remedy}`);
}

const wordsOf = (command: string) =>
  [...command.matchAll(WORD)].map(([bare, double, single]) => double ?? single ?? bare);

function desktop(question: string): string[] {
  if (process.platform === 'darwin') return ['osascript', ...APPLE_SCRIPT, question];
  if (process.platform === 'win32') return ['powershell', '-NoProfile', '-Command', BALLOON];
  return ['notify-send', '--', 'Wonted', question];
}
