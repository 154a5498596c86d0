import { GAP } from '../../episode/outline/outline.ts';
import { count } from '../../text/tally.ts';
import { code, voiceOf } from '../write/voice.ts';
import type { Range, Template, TemplateSection } from './template.ts';

/** A template in words, in its own language: what holds throughout, and its parts in order. */
export function wordingOf(template: Template): { rules: string[]; parts: string[] } {
  const { title, sections, language, length, dates, statuses, hasEmoji } = template;
  const { say, list } = voiceOf(language);
  const rules = [
    say('freshFacts'),
    say('documentLanguage'),
    length.least === 0
      ? say('documentLimit', { most: `${length.most}` })
      : say('documentLength', { range: span(length) }),
  ];
  if (dates) rules.push(say('documentDates', { form: code(dates) }));
  if (statuses.length) rules.push(say('documentStatuses', { words: list(statuses.map(code)) }));
  if (!hasEmoji) rules.push(say('noEmoji'));

  const partOf = (section: TemplateSection, place: number) => {
    const { heading, frame, form, items, columns = [] } = section;
    const about = [say(`${form}Form`, { range: span(items), columns: list(columns.map(code)) })];
    if (section.repeats) about.push(say('documentRepeats'));
    if (section.optional) about.push(say('documentOptional'));
    const shown = code(numbered(frame, sections.slice(0, place)).replace('{}', () => heading));
    return say('documentSection', { heading: shown, about: list(about) });
  };
  const head = title ? [say('documentTitle', { title: code(title) })] : [];
  return { rules, parts: [...head, ...sections.map(partOf)] };
}

/** A Chinese heading is numbered after those before it. */
function numbered(frame: string, before: TemplateSection[]): string {
  const number = '一二三四五六七八九十'[count(before, (section) => section.frame === frame)];
  return frame.replace('一', number ?? GAP);
}

const span = ({ least, most }: Range) => (least === most ? `${least}` : `${least}–${most}`);
