import { lacks } from './cli.ts';

const HAS_ITS_OWN = process.platform === 'darwin';

export const lacksSandbox =
  !HAS_ITS_OWN && lacks('bwrap', '--unshare-all', '--ro-bind', '/', '/', 'true');

export const lacksPytest = () => lacksSandbox || lacks('python3', '-c', 'import pytest');
