import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import axe from 'axe-core';
import type { Browser } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { CHROMIUM, launchChromium } from './chromium.js';
import { CLI, lacks } from './cli.ts';

export const lacksChromium = () => lacks(CHROMIUM ?? 'chromium', '--version');

let browser: Promise<Browser>;
afterAll(async () => (await browser)?.close());

/** Runs the built `wonted ui` on the home of a `newCli()`, until the test ends. */
export async function startUi({ env }, port = '0') {
  const child = spawn(process.execPath, [CLI, 'ui', '--port', port, '--json'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  async function stop() {
    child.kill('SIGINT');
    return (await exited)[0];
  }
  onTestFinished(stop);
  const [line] = await once(createInterface(child.stdout), 'line');
  return { url: new URL(JSON.parse(line).url), stop };
}

/**
 * Opens a path of the dashboard. The options are Playwright's, like `locale` and `viewport`.
 * An uncaught error in the page fails the test.
 */
export async function openPage({ url }, path = '/', options = {}) {
  browser ??= launchChromium();
  const context = await (await browser).newContext({
    baseURL: url.origin,
    locale: 'en-US',
    reducedMotion: 'reduce',
    viewport: { width: 1280, height: 860 },
    ...options,
  });
  const errors = [];
  context.on('weberror', (error) => errors.push(error.error()));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  const page = await context.newPage();
  const address = new URL(path, url);
  address.searchParams.set('token', url.searchParams.get('token'));
  await page.goto(address.href);
  await settled(page);
  return page;
}

/** The page has its heading, and nothing in it is loading. */
export async function settled(page) {
  await page.getByRole('heading', { level: 1 }).first().waitFor();
  await page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
}

/** Axe finds nothing serious, in light or in dark. */
export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  for (const colorScheme of ['dark', 'light']) {
    await setScheme(page, colorScheme);
    const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html}: ${it.failureSummary}`));
    expect(serious, colorScheme).toEqual([]);
  }
}

async function setScheme(page, colorScheme) {
  await page.emulateMedia({ colorScheme });
  await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
  await page.evaluate(() => {
    const transitions = document.getAnimations().filter((it) => it instanceof CSSTransition);
    for (const transition of transitions) transition.finish();
  });
}
