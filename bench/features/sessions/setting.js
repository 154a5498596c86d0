// A home that has learned a history of so many sessions, and the ways to add to it.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { open } from '../../../dist/index.js';
import { CLI, timeNode } from '../../process.js';
import { interfacesOf, lazy } from '../interfaces.js';
import { conversationOf, END, folderOf, historyOf } from './generate.js';

const DAY_MS = 86_400_000;
/** Whose library the service's token for the benchmark reaches. */
const SERVICE_USER = 'member/bench';

export function settingOf({ folder, size, seed, projects }) {
  // The last rows erase what was learned, so a folder that was kept is of no use.
  rmSync(folder, { recursive: true, force: true });
  const [user, home, cwd] = ['user', 'home', 'work'].map((name) => join(folder, name));
  const history = join(user, '.claude', 'projects');
  const WONTED_NOW = new Date(END + 7 * DAY_MS).toISOString();
  const env = { HOME: user, USERPROFILE: user, WONTED_HOME: home, WONTED_NOW };
  const faces = interfacesOf({ env, cwd });
  const sessions = historyOf({ folder: history, sessions: size, projects, seed, busiest: cwd });
  mkdirSync(cwd, { recursive: true });
  sessions.writeAll();
  const firstLearn = faces.cli('learn', '--json');
  const routine = JSON.parse(firstLearn.stdout).changes.find((it) => it.skill.kind === 'routine');

  // All that is added goes to the busiest project, which is the dearest to mine.
  let [last, moreTurns, lastChat] = [size - 1, 0, size - 1];
  function newSession() {
    moreTurns = 0;
    return sessions.write(++last, { project: 0 });
  }
  const grownSession = () => sessions.write(last, { project: 0, moreTurns: ++moreTurns });

  const endTurn = ({ id, path }) => faces.stopHook({ session_id: id, transcript_path: path });

  const background = () => faces.cli('learn', '--catch-up');
  const swept = lazy(background);
  function inBackground(session) {
    swept();
    endTurn(session());
    return background();
  }

  const recorded = lazy(async () => {
    const wonted = await open({ home, env });
    const customer = wonted.forUser(SERVICE_USER);
    for (let number = 0; number < size; number++) {
      await customer.record(conversationOf(number, size, seed));
    }
    await customer.learn();
    await wonted.close();
  });

  async function newConversation() {
    await recorded();
    return conversationOf(++lastChat, size, seed);
  }

  function learnOnDay(day) {
    const later = { ...env, WONTED_NOW: new Date(END + day * DAY_MS).toISOString() };
    return timeNode([CLI, 'learn', '--json'], { env: later, cwd });
  }

  return {
    ...faces,
    firstLearn,
    newSession,
    grownSession,
    endTurn,
    inBackground,
    newConversation,
    name: routine.skill.name,
    project: folderOf(1),
    lastSession: () => `session-${last--}`,
    asCustomer: (call, ...args) => faces.library(`forUser.${call}`, SERVICE_USER, ...args),
    floor: (script) => timeNode([join(import.meta.dirname, script), history], { env }),
    learnInTenYears() {
      // A clock that has jumped is believed only after a week.
      learnOnDay(3650);
      const cost = learnOnDay(3660);
      const { projects } = JSON.parse(cost.stdout);
      if (projects.some(({ episodes }) => episodes > 0)) throw new Error('Episodes are left.');
      return cost;
    },
  };
}
