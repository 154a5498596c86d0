// An agent that follows whatever skill is recalled, and a person who puts it right.
import { shell } from '../history.js';

const run = (commands) => commands.map((command) => shell(command, 'done'));

/** The episodes of one session. */
export async function work(wonted, cwd, { habit, request, commands }, random) {
  const { decision, matches } = await wonted.recall(request, { cwd });
  const skill = decision === 'none' ? undefined : matches[0];
  if (!skill?.plan) return [{ request, calls: run(commands) }];

  const planned = skill.plan.map(({ args }) => args.command);
  const load = { name: 'Skill', input: { skill: skill.name }, output: 'loaded' };
  const followed = { request, calls: [load, ...run(planned)] };
  // The person has stopped looking at this chore, so its skill hears nothing, right or wrong.
  if (habit?.part === 'wrong') return [followed];

  const missed = commands.filter((command) => !planned.includes(command));
  if (missed.length === 0) {
    return random.below(3) === 0 ? [followed, { request: 'thanks', calls: [] }] : [followed];
  }
  const correction = habit?.part === 'added' ? 'you forgot to run' : 'no, you should run';
  return [followed, { request: `${correction} ${missed.join(' and ')}`, calls: run(missed) }];
}
