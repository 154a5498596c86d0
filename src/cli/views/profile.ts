import type { ProfileEntry } from '../../library/profile/api.ts';
import type { Section } from '../output.ts';
import { faint, fields, paragraph, section } from './layout.ts';

const ORIGINS: Record<ProfileEntry['origin'], string> = {
  stated: 'you set it',
  said: 'you asked for it',
  rewrote: 'from your rewrites',
  feedback: 'from your feedback',
  accepted: 'from documents that you kept',
};

export function view(result: ProfileEntry | ProfileEntry[]): Section[] {
  const entries = [result].flat();
  if (entries.length === 0) {
    return [paragraph('The profile is empty. Try: wonted profile set tone formal')];
  }
  const of = (kind: ProfileEntry['kind']) =>
    fields(entries.filter((it) => it.kind === kind).map(row));
  return [section('Facts', of('fact')), section('Style', of('style'))];
}

export function removed(result: ProfileEntry | ProfileEntry[]): Section[] {
  return [section('Removed, and not learned again', fields([result].flat().map(row)))];
}

function row({ key, value, origin, episodes, project }: ProfileEntry): [string, string] {
  const seen = episodes.length > 1 && `${episodes.length} episodes`;
  const about = [ORIGINS[origin], seen, project && `in ${project}`].filter(Boolean).join(', ');
  return [key, `${value}  ${faint(`(${about})`)}`];
}
