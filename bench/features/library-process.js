// Keeps a home open, and makes the library call that each line of stdin names.
import { createInterface } from 'node:readline';
import { open } from '../../dist/index.js';

const wonted = await open();
for await (const line of createInterface(process.stdin)) {
  const [path, ...args] = JSON.parse(line);
  const [name, part] = path.split('.').reverse();
  const makesOwner = part === 'forTeam' || part === 'forUser';
  const id = part === 'forUser' ? args.shift() : undefined;
  const owner = makesOwner ? wonted[part](id) : (wonted[part] ?? wonted);
  await owner[name](...args);
  console.log('{}');
}
