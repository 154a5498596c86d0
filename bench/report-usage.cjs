// Loaded into each measured process, which then tells its own use of CPU time and memory.
const { readFileSync, writeSync } = require('node:fs');

/** On Linux, `maxRSS` starts from that of the parent, which may be the larger. */
function usageAtExit() {
  const usage = process.resourceUsage();
  if (process.platform !== 'linux') return usage;
  const [, peakKb] = /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'));
  return { ...usage, maxRSS: Number(peakKb) };
}

if (process.send) process.on('message', () => process.send(process.resourceUsage()));
else process.on('exit', () => writeSync(3, JSON.stringify(usageAtExit())));
