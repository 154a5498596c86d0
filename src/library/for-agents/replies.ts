import type { Recall } from '../../recall/answer.ts';
import type { TeachResult } from '../teach/api.ts';
import type { SkillReading, WriteResult } from './api.ts';

/** Replies are plain text, in which a model reads code and traces without escapes. */
export function reply(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

export function searchReply({ decision, reason, matches }: Recall): string {
  const lines = matches.map(
    ({ name, kind, score, description }) =>
      `${name} (${kind}, ${score.toFixed(2)}): ${description}`,
  );
  return reply(`Decision: ${decision}. ${reason}`, list('Closest skills', lines));
}

export function readReply(skill: SkillReading): string {
  const { name, state, version, latestVersion, tests, path } = skill;
  const notes = skill.notes.map(({ at, origin, text }) => `${at.slice(0, 10)}, ${origin}: ${text}`);
  return reply(
    `${name} is ${state}. ` +
      `This is version ${version} (tests: ${tests}); the latest is ${latestVersion}.`,
    list(`Version ${latestVersion} waits for the user's review`, skill.reasons),
    state === 'active' && path ? `The version in use is in ${path}` : undefined,
    skill.isManual
      ? 'Only the user starts this skill. Follow it only if they named it.'
      : undefined,
    list('Files', skill.files),
    skill.text.trim(),
    list('Notes, most recent first', notes),
  );
}

/** What to tell the user of a held skill. The service's users have no command line. */
export const REVIEW = { local: 'to run `wonted review`', remote: 'that a proposal waits' };

/** There is something that the agent must put right, so the reply is an error. */
export const isFailure = ({ decision, tests }: WriteResult) =>
  decision === 'refuse' || tests?.status === 'failed';

export function writeReply(wished: string, result: WriteResult, next = nextStep(result)): string {
  const { reasons, skill, tests, conflicts = [] } = result;
  const isRenamed = skill !== undefined && skill.name !== wished;
  return reply(
    verdictText(result),
    isRenamed ? `Its name is ${skill.name}: use that from now on.` : undefined,
    list('Reasons', reasons),
    list('Changed since your version', conflicts),
    tests && `Tests: ${tests.status}\n${tests.trace}`,
    next,
  );
}

export function teachReply(result: TeachResult, review = REVIEW.local): string {
  const { name, skill, reasons, text, times, overlaps, warnings } = result;
  const held =
    `Held. ${name} is not in use until the user confirms it. ` +
    `Show it to them, and tell them ${review}. Never approve it for them.`;
  const overlapping = overlaps.map((other) => `${other.name}: ${other.description}`);
  return reply(
    reasons.length > 0 ? held : `Nothing changed. ${name} is ${skill?.state}.`,
    list('Offered', times),
    list('It overlaps with', overlapping),
    list('Warnings', warnings),
    text.trim(),
  );
}

function verdictText({ decision, skill, latestVersion }: WriteResult): string {
  if (decision === 'refuse' || !skill) return 'Refused. Nothing was stored.';
  if (decision === 'admit') return `Admitted. ${skill.name} is active at version ${skill.version}.`;
  const held = `Held. Version ${latestVersion} of ${skill.name} is a draft`;
  return skill.state === 'active'
    ? `${held}, and version ${skill.version} stays in use.`
    : `${held}.`;
}

export function nextStep(result: WriteResult, review = REVIEW.local): string | undefined {
  const { decision, latestVersion, tests, conflicts } = result;
  if (conflicts) return `Next: call read_skill with version ${latestVersion}, and build on that.`;
  if (decision !== 'hold') return undefined;
  const repair = `call update_skill with based_on ${latestVersion}`;
  if (tests?.status === 'failed') return `Next: to repair it, ${repair}.`;
  return `Next: if you can remove every reason, ${repair}. Otherwise tell the user ${review}.`;
}

export function list(heading: string, items: string[]): string | undefined {
  return items.length > 0 ? [`${heading}:`, ...items].join('\n- ') : undefined;
}
