import type { Workspace } from '../workspace.ts';
import type { Upkeep } from './api.ts';

/** Each call loads its code on first use. */
export function upkeepOf(workspace: Workspace): Upkeep {
  const byHand = () => import('./by-hand.ts');
  return {
    tidy: async (options) => (await import('./tidy.ts')).tidy(workspace, options),
    pin: async (name) => (await byHand()).pin(workspace, name, true),
    unpin: async (name) => (await byHand()).pin(workspace, name, false),
    archive: async (name) => (await byHand()).archive(workspace, name),
    restore: async (name) => (await byHand()).restore(workspace, name),
  };
}
