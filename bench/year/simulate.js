import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { open } from '../../dist/index.js';
import { transcript } from '../history.js';
import { work } from './agent.js';
import { DAY_MS, FIRST_DAY, personOf } from './person.js';

const PROJECT = '/home/user/code/shop';
const MINUTE_MS = 60_000;

/**
 * Lives one year. Each evening the library learns, and the person approves what has drifted.
 * Returns what was to be seen on each day.
 */
export async function simulate(seed, root) {
  const { habits, days, random } = personOf(seed);
  let time = FIRST_DAY;
  const now = () => new Date(time);
  const wonted = await open({ home: join(root, 'home'), env: { HOME: root }, now });
  const diary = [];

  for (const { day, tasks } of days) {
    const folder = join(root, 'history', String(day));
    mkdirSync(folder, { recursive: true });
    for (const [place, task] of tasks.entries()) {
      time = FIRST_DAY + day * DAY_MS + (9 * 60 + 15 * place) * MINUTE_MS;
      const episodes = await work(wonted, PROJECT, task, random);
      const text = transcript(`${day}-${place}`, time, PROJECT, episodes);
      writeFileSync(join(folder, `${place}.jsonl`), text);
    }
    time += 60 * MINUTE_MS;
    const { pending } = await wonted.learn({ paths: [folder] });
    const asked = pending.filter(({ hasDrifted }) => hasDrifted).map(({ skill }) => skill.name);
    for (const name of asked) await wonted.approve(name);
    diary.push({ day, tasks, asked, skills: await activeSkills(wonted) });
  }

  const restored = await restoreEach(wonted, diary);
  await wonted.close();
  return { habits, diary, restored };
}

async function activeSkills(wonted) {
  const active = (await wonted.list()).filter(({ state }) => state === 'active');
  const skills = [];
  for (const { name } of active) skills.push(await wonted.show(name));
  return skills;
}

/** For each version that was ever in use, whether it comes back word for word. */
async function restoreEach(wonted, diary) {
  const seen = diary.flatMap(({ skills }) => skills);
  const versions = new Map(seen.map((skill) => [`${skill.name} ${skill.version}`, skill]));
  const results = [];
  for (const { name, version, text } of versions.values()) {
    const current = await wonted.show(name);
    if (current.state !== 'active') await wonted.restore(name);
    if (current.version !== version) await wonted.undo(name, { to: version });
    const back = await wonted.show(name);
    results.push(back.state === 'active' && back.text === text);
  }
  return results;
}
