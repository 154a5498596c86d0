import type { TickReport } from '../../library/reports.ts';
import type { Section } from '../output.ts';
import { paragraph } from './layout.ts';

/** Nothing when nothing was due, because cron mails whatever is printed. */
export function view({ offers, runs }: TickReport): Section[] {
  const ran = runs.flatMap(({ skill, status, reason, output }) => [
    ...paragraph(`Ran ${skill}: ${reason ?? status}`),
    ...(output ? [`  ${output}`] : []),
  ]);
  return [ran, offers.flatMap(({ question }) => paragraph(`Asked: ${question}`))];
}
