/** The figures of one year, each a list with a value for each habit or occasion. */
export function measure({ habits, diary, restored }) {
  const playing = (part) => habits.find((habit) => habit.part === part);
  const everActive = diary.flatMap(({ skills }) => skills);
  const strays = everActive.filter((skill) => !habits.some((habit) => isFor(habit, skill)));
  const lastDay = diary.at(-1);
  const drifting = habits.filter(({ changed }) => changed);
  const lasting = habits.filter(({ part }) => part !== 'ends' && part !== 'quarterly');
  const wrong = everActive.filter((skill) => isFor(playing('wrong'), skill));

  return {
    untilActive: habits.map((habit) => untilActive(habit, diary)),
    untilProposed: drifting.map((habit) => untilProposed(habit, diary)),
    questions: Math.max(0, diary.flatMap(({ asked }) => asked).length - drifting.length),
    strays: new Set(strays.map(({ name }) => name)).size,
    twins: habits.filter((habit) => diary.some((day) => skillsFor(habit, day).length > 1)).length,
    weightGained: Math.max(...wrong.map(({ health }) => health.weight - 1)),
    evidenceGained: wrong.at(-1).evidence.episodes - wrong[0].evidence.episodes,
    ...quarters(playing('quarterly'), diary),
    isEndedAsleep: skillsFor(playing('ends'), lastDay).length === 0,
    isCurrent: lasting.map((habit) => saysAll(habit.changed ?? habit.commands, habit, lastDay)),
    restored,
  };
}

const isFor = ({ job }, { text }) => new RegExp(`\`\\w+ ${job}\\b`).test(text);
const skillsFor = (habit, { skills }) => skills.filter((skill) => isFor(habit, skill));
const tasksOf = (habit, days) =>
  days.flatMap(({ tasks }) => tasks).filter((it) => it.habit === habit);

function saysAll(commands, habit, day) {
  return skillsFor(habit, day).some(({ text }) => commands.every((it) => text.includes(it)));
}

function untilActive(habit, diary) {
  const at = diary.findIndex((day) => skillsFor(habit, day).length > 0);
  return at < 0 ? Infinity : tasksOf(habit, diary.slice(0, at + 1)).length;
}

function untilProposed(habit, diary) {
  const isProposed = (day) =>
    skillsFor(habit, day).some(({ name }) => day.asked.includes(name)) &&
    saysAll(habit.changed, habit, day);
  const at = diary.findIndex(isProposed);
  const changed = tasksOf(habit, diary.slice(0, at + 1)).filter(({ isChanged }) => isChanged);
  return at < 0 ? Infinity : changed.length;
}

/** For each quarter's end after the first: was it active the evening before, and asleep earlier? */
function quarters(habit, diary) {
  const needed = diary.flatMap((day, at) => (tasksOf(habit, [day]).length > 0 ? at : []));
  const gaps = needed.flatMap((at, place) =>
    at - needed[place - 1] > 20 ? [diary.slice(needed[place - 1], at)] : [],
  );
  const isActive = (day) => skillsFor(habit, day).length > 0;
  return {
    isBack: gaps.map((gap) => isActive(gap.at(-1))),
    hasSlept: gaps.map((gap) => !gap.every(isActive)),
  };
}
