import { join } from 'node:path';
import { ClaudeTranscript } from './claude-transcript.ts';
import { PROJECT, topic } from './habits.ts';

/** Day 0 is Monday 2 March 2026. */
export const timeOf = (day, hour) => new Date(Date.UTC(2026, 2, 2 + day, hour)).toISOString();

/** The Monday and the Friday after the six weeks. */
export const MONDAY = 42;
export const FRIDAY = 46;

export function writeSession(folder, day, hour, work, session = `${day}-${hour}`) {
  const transcript = new ClaudeTranscript({ cwd: PROJECT, at: timeOf(day, hour), session });
  work(transcript);
  transcript.reply('Done.').write(join(folder, `${session}.jsonl`));
}

export const release = (session) =>
  session.user('release the package').bash('npm publish --access public', 'published');

export const deploy = (session) =>
  session.user('deploy to staging').bash('fly deploy --app staging', 'deployed');

/** Six working weeks, with a deploy on each Monday morning and a release on each Friday afternoon. */
export function writeWeeks(folder) {
  for (let day = 0; day < MONDAY; day++) {
    if (day % 7 > 4) continue;
    const chat = (session) => session.user(topic(day));
    writeSession(folder, day, 9, day % 7 === 0 ? deploy : chat);
    writeSession(folder, day, 15, day % 7 === 4 ? release : chat);
  }
  return folder;
}
