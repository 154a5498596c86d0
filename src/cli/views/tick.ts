import type { TickReport } from '../../library/reports.ts';
import type { Section } from '../output.ts';
import { paragraph } from './layout.ts';

/** Nothing when nothing was due, because cron mails whatever is printed. */
export function view({ offers }: TickReport): Section[] {
  return [offers.flatMap(({ question }) => paragraph(`Asked: ${question}`))];
}
