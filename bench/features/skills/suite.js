import { reading } from './reading.js';
import { settingOf } from './setting.js';
import { writing } from './writing.js';

const FEATURES = { 'add all': { 'command line': (it) => it.added() }, ...reading, ...writing };

function rowOf(feature, face, call) {
  async function time(setting) {
    // The service's user has the skills beneath their own, as the team's.
    if (face === 'service') await setting.addedForTeam();
    return call(setting, setting.some());
  }
  return { feature, interface: face, time };
}

export const skills = {
  unit: 'skills',
  sizes: [10, 50_000],
  async open(options) {
    const setting = settingOf(options);
    await setting.added();
    return setting;
  },
  rows: Object.entries(FEATURES).flatMap(([feature, faces]) =>
    Object.entries(faces).map(([face, call]) => rowOf(feature, face, call)),
  ),
};
