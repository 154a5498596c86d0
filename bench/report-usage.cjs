// Loaded into each measured process, which then tells its own use of CPU time and memory.
const { writeSync } = require('node:fs');

if (process.send) process.on('message', () => process.send(process.resourceUsage()));
else process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));
