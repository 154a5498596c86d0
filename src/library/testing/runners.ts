import { type TestKind, testKindOf } from '../../skill/code.ts';
import type { SkillFile } from '../../skill/skill.ts';

export interface Runner {
  commands(tests: string[]): string[][];
  /** A command that succeeds where the runner is installed, and what to say where it is not. */
  probe: string[];
  advice: string;
  /** The exit code by which it says that the files hold no test. */
  foundNothing?: number;
}

export interface Suite {
  runner: Runner;
  command: string[];
}

const RUNNERS: Record<TestKind, Runner> = {
  pytest: {
    commands: (tests) => [['python3', '-m', 'pytest', '-q', '--tb=short', ...tests]],
    probe: ['python3', '-c', 'import pytest'],
    advice: 'Install pytest for the python3 on your PATH: python3 -m pip install pytest',
    foundNothing: 5,
  },
  node: {
    commands: (tests) => [['node', '--test', '--test-reporter=spec', ...tests]],
    probe: ['node', '--version'],
    advice: 'Install a Node that needs no libraries from your home folder.',
  },
  shell: {
    commands: (tests) => tests.map((test) => ['bash', test]),
    probe: ['bash', '--version'],
    advice: 'Install bash.',
  },
};

/** The commands that run all the tests among these files. */
export function suitesOf(files: SkillFile[]): Suite[] {
  const paths = files.map(({ path }) => path).sort();
  return Object.entries(RUNNERS).flatMap(([kind, runner]) => {
    const tests = paths.filter((path) => testKindOf(path) === kind);
    return tests.length > 0 ? runner.commands(tests).map((command) => ({ runner, command })) : [];
  });
}
