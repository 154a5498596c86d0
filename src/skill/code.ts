import { posix } from 'node:path';
import { skillText } from './files.ts';
import type { SkillFile } from './skill.ts';

export type TestKind = 'pytest' | 'node' | 'shell';

/** What came of running a skill's tests. */
export interface TestReport {
  status: 'passed' | 'failed' | 'untested';
  /** The commands and what they printed, redacted and cut. Where none ran, why not. */
  trace: string;
}

const TEST_NAMES: [TestKind, RegExp][] = [
  ['pytest', /^test_.*\.py$|_test\.py$/],
  ['node', /^test([_-].*)?\.[cm]?js$|[._-]test\.[cm]?js$/],
  ['shell', /^test([_-].*)?\.sh$|[._-]test\.sh$/],
];
const CODE_NAME = /\.(py|[cm]?[jt]s|(ba|z)?sh|rb|pl|php|lua|ps1|bat|cmd|awk)$/i;

const isAmongTests = (path: string) => path.startsWith('tests/');

export function testKindOf(path: string): TestKind | undefined {
  if (!isAmongTests(path)) return undefined;
  return TEST_NAMES.find(([, name]) => name.test(posix.basename(path)))?.[0];
}

export const hasTests = (files: SkillFile[]) => files.some(({ path }) => testKindOf(path));

/** All in `scripts/`, code elsewhere, and those of the tests' helpers that the skill itself uses. */
export function scriptsIn(files: SkillFile[]): SkillFile[] {
  const text = skillText(files) ?? '';
  return files.filter(({ path, content, executable }) => {
    if (content.length === 0 || testKindOf(path)) return false;
    if (isAmongTests(path) && !text.includes(posix.basename(path))) return false;
    return path.startsWith('scripts/') || CODE_NAME.test(path) || executable;
  });
}
