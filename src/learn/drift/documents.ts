import { unique } from '../../text/tally.ts';
import type { KeptDelivery } from '../documents/deliveries.ts';
import { keyedSections } from '../documents/headings.ts';
import type { HabitChange } from './successor.ts';

/** The latest documents, if they agree on other sections than enough of those before them did. */
export function changeOfForm(
  kept: KeptDelivery[],
  isEnough: (series: KeptDelivery[]) => boolean,
): (HabitChange & { series: KeptDelivery[] }) | undefined {
  const sections = keyedSections(kept.map(({ document }) => document));
  const forms = sections.map((ofOne) =>
    unique(ofOne.map(({ key }) => key))
      .sort()
      .join(),
  );
  const startOfForm = (end: number) =>
    forms.slice(0, end).findLastIndex((form) => form !== forms[end - 1]) + 1;
  const start = startOfForm(kept.length);
  const series = kept.slice(start);
  const earlierSeries = kept.slice(startOfForm(start), start);
  const at = series[0]?.origin.at;
  if (!at || !isEnough(series) || !isEnough(earlierSeries)) return undefined;

  const [before = [], after = []] = sections.slice(start - 1);
  const onlyIn = (some: typeof before, others: typeof before) =>
    some.filter(({ key }) => !others.some((it) => it.key === key)).map((it) => `"${it.heading}"`);
  return { series, at: Date.parse(at), gained: onlyIn(after, before), lost: onlyIn(before, after) };
}
