/**
 * The skill folders to publish to, given those that each host reads, its favourite first.
 * Every host finds a skill, as few as can be find it twice, and there are as few copies as can be.
 */
export function chooseFolders(readByHost: string[][]): string[] {
  const hosts = readByHost.filter((folders) => folders.length > 0);
  const choices = hosts.reduce<string[][]>(
    (sofar, folders) => sofar.flatMap((chosen) => waysToReach(folders, chosen)),
    [[]],
  );
  const all = hosts.flat();
  const sightings = (chosen: string[]) => all.filter((folder) => chosen.includes(folder)).length;
  const [best = []] = choices.sort((a, b) => sightings(a) - sightings(b) || a.length - b.length);
  return best;
}

function waysToReach(folders: string[], chosen: string[]): string[][] {
  if (folders.some((folder) => chosen.includes(folder))) return [chosen];
  return folders.map((folder) => [...chosen, folder]);
}
