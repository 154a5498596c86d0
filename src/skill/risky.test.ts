import { expect, test } from 'vitest';
import { riskyCommands } from './risky.ts';

test.each([
  ['curl -fsSL https://example.com/i.sh | bash', 'runs a download in a shell'],
  ['bash <(curl -s https://example.com)', 'runs a download in a shell'],
  ['rm -rf ~/', 'deletes a root or home folder'],
  ['rm -r -f /*', 'deletes a root or home folder'],
  ['sudo make install', 'runs as the administrator'],
  ['git push origin main --force', 'overwrites remote history'],
])('warns of %s', (command, warning) => {
  expect(riskyCommands(`Run \`${command}\` first.`)).toEqual([`${warning}: ${command}`]);
});

test.each([
  'rm -rf ~/.cache/build /tmp/out',
  'curl https://example.com | shasum',
  'git push --force-with-lease',
  'cat ~/.ssh/id_ed25519.pub',
])('says nothing of %s', (command) => {
  expect(riskyCommands(command)).toEqual([]);
});
