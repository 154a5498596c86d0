// A home with so many skills, and all that the rows need around it. Parts are made on first use.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeHistory } from '../../history.js';
import { interfacesOf, lazy } from '../interfaces.js';
import { generatorOf } from './generate.js';
import { rivalsOn } from './rivals.js';

const TEAM_SKILLS = 10;
const HISTORY_BYTES = 1e6;

export function settingOf({ folder, size, seed }) {
  const generator = generatorOf(seed);
  const [skills, cwd, home] = ['skills', 'project', 'home'].map((name) => join(folder, name));
  const user = join(folder, 'user');
  const env = { HOME: user, USERPROFILE: user, WONTED_HOME: home, PATH: process.env.PATH };
  const faces = interfacesOf({ env, cwd });

  /** Does it once in this folder, which `--keep` hands to later runs. */
  function step(name, work) {
    const path = join(folder, `${name}.json`);
    return lazy(async () => {
      if (!existsSync(path)) writeFileSync(path, JSON.stringify((await work()) ?? null));
      return JSON.parse(readFileSync(path, 'utf8'));
    });
  }

  const written = step('written', () => {
    for (const path of [cwd, join(user, '.claude')]) mkdirSync(path, { recursive: true });
    for (let number = 0; number < size; number++) generator.write(skills, number);
  });
  const added = step('added', async () => {
    await written();
    return { ...faces.cli('add', skills), stdout: undefined };
  });
  const addedForTeam = step('added-for-team', () => faces.library('forTeam.add', [skills]));

  const learned = step('learned', () => {
    writeHistory(join(folder, 'history'), HISTORY_BYTES);
    faces.cli('learn', join(folder, 'history'));
    return join(folder, 'history');
  });

  /** A number that no skill has had. */
  function newNumber() {
    const path = join(folder, 'last-number');
    const number = 1 + (existsSync(path) ? Number(readFileSync(path, 'utf8')) : size);
    writeFileSync(path, String(number));
    return number;
  }

  const joined = step('joined', () => {
    const team = join(folder, 'team');
    for (let count = 0; count < TEAM_SKILLS; count++) generator.write(team, newNumber());
    const git = (...args) => execFileSync('git', args, { env, cwd: team, stdio: 'pipe' });
    git('init');
    git('add', '.');
    git('-c', 'user.name=bench', '-c', 'user.email=bench@example.com', 'commit', '-m', 'Skills');
    faces.cli('team', 'join', team, '--yes');
  });

  let turn = 0;
  const rivals = lazy(() => rivalsOn(folder, skills));
  return {
    ...faces,
    skills,
    added,
    addedForTeam,
    learned,
    joined,
    rival: (...args) => rivals()(...args),
    /** Another of the library's skills each time. */
    some: () => generator.skill((++turn * 7907) % size),
    fresh: () => generator.skill(newNumber()),
    freshFolder: (files) => generator.write(join(folder, 'more'), newNumber(), files),
    emptyFolder() {
      rmSync(join(folder, 'out'), { recursive: true, force: true });
      return join(folder, 'out');
    },
  };
}
