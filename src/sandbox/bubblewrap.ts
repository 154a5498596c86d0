import type { Access, Confiner } from './job.ts';

const SYSTEM = [
  '/usr',
  '/bin',
  '/sbin',
  '/lib',
  '/lib32',
  '/lib64',
  '/etc/alternatives',
  '/etc/ld.so.cache',
  '/nix/store',
  '/home/linuxbrew/.linuxbrew',
];

/** Linux. The command gets a file system that holds only what is named, and no network. */
export const bubblewrap: Confiner = {
  prefix,
  advice:
    'Install bubblewrap (apt, dnf and pacman all know it by that name), ' +
    'and let it create user namespaces.',
};

function prefix({ folder, temporary, readable, home }: Access): string[] {
  const isHomeInSystem = SYSTEM.some((path) => home.startsWith(`${path}/`));
  return [
    'bwrap',
    // With a process namespace of its own, all that the command started dies with it.
    ['--unshare-all', '--die-with-parent', '--new-session'],
    ['--cap-drop', 'ALL'],
    SYSTEM.flatMap(readOnly),
    isHomeInSystem ? ['--tmpfs', home] : [],
    ['--proc', '/proc'],
    ['--dev', '/dev'],
    ['/dev/shm', '/tmp', temporary].flatMap((place) => ['--bind', temporary, place]),
    readable.flatMap(readOnly),
    ['--bind', folder, folder],
    ['--remount-ro', '/dev'],
    ['--remount-ro', '/'],
    ['--chdir', folder],
  ].flat();
}

const readOnly = (path: string) => ['--ro-bind-try', path, path];
