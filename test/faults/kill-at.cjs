// Preloaded into the binary. It counts each change to the disk and each commit, and sends the
// process SIGKILL just before number KILL_AT, or in the middle of it if that is a write.
// A process that ends by itself says on stderr how many there were.
const fs = require('node:fs');

const killAt = Number(process.env.KILL_AT);
let steps = 0;
let isInside = false;

function counted(owner, name, { isStep = () => true, begin = () => {} } = {}) {
  const real = owner[name];
  owner[name] = function (...args) {
    if (isInside || !isStep(...args)) return real.apply(this, args);
    isInside = true;
    try {
      if (++steps === killAt) {
        begin(real, ...args);
        process.kill(process.pid, 'SIGKILL');
      }
      return real.apply(this, args);
    } finally {
      isInside = false;
    }
  };
}

const begin = (write, path, content, options) =>
  write(path, content.slice(0, content.length / 2), options);

for (const name of ['writeFileSync', 'appendFileSync']) counted(fs, name, { begin });
for (const name of ['rmSync', 'rmdirSync']) counted(fs, name, { isStep: fs.existsSync });
counted(fs, 'mkdirSync', { isStep: (path) => !fs.existsSync(path) });
counted(fs, 'renameSync');
counted(require('node:child_process').ChildProcess.prototype, 'spawn');

const { dlopen } = process;
process.dlopen = (module, ...rest) => {
  dlopen(module, ...rest);
  counted(module.exports.Database.prototype, 'prepare', { isStep: (sql) => sql === 'commit' });
};

process.on('exit', () => fs.writeSync(2, `\nsteps: ${steps}\n`));
