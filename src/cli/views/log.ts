import type { LoggedVersion } from '../../library/versions/api.ts';
import type { Section } from '../output.ts';
import { fields, section } from './layout.ts';
import { evidenceText } from './words.ts';

export function view(versions: LoggedVersion[]): Section[] {
  return versions.flatMap((version) => [about(version), changesIn(version)]);
}

function about({ version, at, reason, isCurrent, heldFor, evidence }: LoggedVersion): Section {
  return section(
    `Version ${version}${isCurrent ? ', the current one' : ''}`,
    fields([
      ['Made', at.slice(0, 10)],
      ['Why', reason],
      ['Seen', evidence && evidenceText(evidence)],
      ['Held', heldFor.join('; ')],
    ]),
  );
}

/** The diff of a first version is the whole skill, which would bury the changes. */
function changesIn({ basedOn, diff }: LoggedVersion): Section {
  return basedOn && diff ? [diff.trimEnd()] : [];
}
