// Times the dashboard's list and search in Chromium. Usage: npm run bench:ui
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { launchChromium } from '../test/support/chromium.js';
import { writeSkills } from './skills.js';

const SKILLS = 5234;
const RUNS = 11;

const root = mkdtempSync(join(tmpdir(), 'wonted-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));
const env = { HOME: root, USERPROFILE: root };

/** The first run is a warm-up. */
async function report(label, time) {
  const times = [];
  for (let run = 0; run <= RUNS; run++) times.push(await time(run));
  const sorted = times.slice(1).sort((a, b) => a - b);
  const [median, worst] = [sorted[Math.floor(RUNS / 2)], sorted.at(-1)].map(Math.round);
  console.log(`${label.padEnd(34)}median ${median} ms, worst ${worst} ms`);
}

/** From the event that `act` causes until the frame that shows the link to this skill. */
async function timeUntilShown(page, event, act, name) {
  const timer = await page.evaluateHandle(
    ([event, name]) => {
      const frame = () => new Promise(requestAnimationFrame);
      async function time({ timeStamp }) {
        while (!document.querySelector(`a[href="/skills/${name}"]`)) await frame();
        await new Promise((painted) => setTimeout(painted));
        return performance.now() - timeStamp;
      }
      const happened = new Promise((resolve) => addEventListener(event, resolve, true));
      return { ms: happened.then(time) };
    },
    [event, name],
  );
  await act();
  return timer.evaluate(({ ms }) => ms);
}

async function benchBrowser(url) {
  const browser = await launchChromium();
  const page = await browser.newPage({ locale: 'en-US' });
  await report('browser: open the list', async () => {
    // Loaded anew each time, so that neither the list nor its code is in memory.
    await page.goto(new URL(`/nowhere${url.search}`, url).href);
    const link = page.getByRole('link', { name: 'Skills' });
    await link.waitFor();
    return timeUntilShown(page, 'click', () => link.click(), 'skill-0');
  });
  await report('browser: search', (run) => {
    const name = `skill-${3000 + run}`;
    return timeUntilShown(page, 'input', () => page.getByRole('searchbox').fill(name), name);
  });
  await browser.close();
}

const skills = join(root, 'skills');
mkdirSync(skills);
writeSkills(skills, SKILLS);
execFileSync(process.execPath, ['dist/cli.cjs', 'add', skills], { env, stdio: 'ignore' });

const server = spawn(process.execPath, ['dist/cli.cjs', 'ui', '--port', '0', '--json'], { env });
try {
  const [line] = await once(createInterface(server.stdout), 'line');
  const url = new URL(JSON.parse(line).url);
  await benchBrowser(url);
} finally {
  server.kill();
  await once(server, 'exit');
}
