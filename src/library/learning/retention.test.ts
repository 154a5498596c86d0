import { expect, test } from 'vitest';
import { holdsText, openHome, writeReleases } from '../../../test/support/library.ts';
import { scratch } from '../../../test/support/scratch.ts';

const ONE_OFF = 'release the package with the late change that the auditors asked us about';
const request = (day) => (day === 6 ? ONE_OFF : 'release the package');

test('leaves no copy of an expired request anywhere in the home', async () => {
  const paths = [writeReleases(scratch(), '/srv/shop', [1, 2, 3, 4, 5, 6], 'Done.', request)];
  const home = scratch();
  async function learnIn(year, month = 5) {
    const wonted = await openHome({ home, now: () => new Date(Date.UTC(year, month)) });
    await wonted.learn({ paths });
    const [{ name }] = await wonted.list();
    const skill = await wonted.show(name);
    await wonted.close();
    return skill;
  }

  expect((await learnIn(2026)).evidence.requests).toContain(ONE_OFF);
  // A clock that has jumped is believed only once it has lasted.
  await learnIn(2029);
  expect(await learnIn(2029, 6)).toMatchObject({ state: 'active', evidence: { requests: [] } });
  expect(holdsText(home, 'auditors')).toBe(false);
});
