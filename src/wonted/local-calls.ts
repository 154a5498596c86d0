import type { UserPlaces } from '../hosts/host.ts';
import { HOSTS } from '../hosts/hosts.ts';
import type { Wonted } from '../library/api.ts';
import { absoluteEntry } from '../library/learning/exclusion.ts';
import type { HistorySource } from '../library/learning/intake.ts';
import { learn } from '../library/learning/learn.ts';
import { eraseExpiredOfOthers } from '../library/learning/retention.ts';
import { addExclusions, readSettings } from '../library/settings.ts';
import type { Workspace } from '../library/workspace.ts';

// What only the person who runs the home may do.

const userPlacesOf = ({ env, userHome }: Workspace): UserPlaces => ({ env, home: userHome });

export function teamCalls(workspace: Workspace): Wonted['team'] {
  const team = async () => (await import('../library/team/team.ts')).openTeam(workspace);
  return {
    join: async (...args) => (await team()).join(...args),
    sync: async (options) => (await team()).sync(options),
    share: async (...args) => (await team()).share(...args),
    status: async () => (await team()).status(),
    leave: async () => (await team()).leave(),
  };
}

export function setupCalls(workspace: Workspace): Pick<Wonted, 'install' | 'uninstall' | 'doctor'> {
  const user = userPlacesOf(workspace);
  const load = () => import('../library/install/install.ts');
  return {
    install: async (options) => (await load()).install(workspace, user, options),
    uninstall: async (options) => (await load()).uninstall(workspace, user, options),
    doctor: async () => (await import('../library/doctor/doctor.ts')).doctor(workspace, user),
  };
}

export function learnCalls(workspace: Workspace): Pick<Wonted, 'learn' | 'catchUp'> {
  const { home, userHome } = workspace;
  const user = userPlacesOf(workspace);
  const absolute = (entries: string[]) => entries.map((entry) => absoluteEntry(entry, userHome));
  const source = (): HistorySource => ({
    folders: HOSTS.flatMap((host) => host.historyPaths(user)),
    ownIds: readSettings(home)['my-ids'],
    exclude: (entries) => absolute(addExclusions(home, entries)),
    user,
  });
  return {
    async learn(options = {}) {
      await eraseExpiredOfOthers(workspace);
      return learn(workspace, source(), { ...options, exclude: absolute(options.exclude ?? []) });
    },
    async catchUp() {
      await eraseExpiredOfOthers(workspace);
      return (await import('../library/learning/catch-up.ts')).catchUp(workspace, source());
    },
  };
}
