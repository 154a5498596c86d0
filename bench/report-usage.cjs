// Loaded into each measured process, which then tells its own use of CPU time and memory.
const { writeSync } = require('node:fs');

process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));
