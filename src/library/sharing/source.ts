import { isFolder } from '../../text/file.ts';

export function archiveKind(path: string): 'tar' | 'zip' | undefined {
  if (/\.(?:tar\.gz|tgz)$/i.test(path)) return 'tar';
  return /\.(?:zip|skill)$/i.test(path) ? 'zip' : undefined;
}

/** Also in the short form of SSH, `git@host:path`. */
export const isGitUrl = (text: string) => /^(?:[a-z][a-z+]+:\/\/|\w[\w.-]*@[\w.-]+:)/i.test(text);

/** It came from someone else, so the user has not seen it as they have their own folders. */
export function isRemote(path: string): boolean {
  return isGitUrl(path) || (archiveKind(path) !== undefined && !isFolder(path));
}
