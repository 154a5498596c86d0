import type { TestResult } from '../../library/reports.ts';
import type { Section } from '../output.ts';
import { accent, paragraph } from './layout.ts';

export function view({ name, version, status, trace }: TestResult): Section[] {
  return [[trace], paragraph(`${accent(name)}, version ${version}: ${status}.`)];
}
