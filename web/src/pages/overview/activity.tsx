import type { ActiveDay } from '../../../../src/library/survey/api.ts';
import { Chart } from '../../components/chart/chart.tsx';
import { Panel } from '../../components/panel.tsx';
import { useFormat } from '../../i18n/format.ts';
import { useWords } from './words.ts';

export function Activity({ days }: { days: ActiveDay[] }) {
  const words = useWords();
  const format = useFormat();
  const first = days.at(0);
  const last = days.at(-1);
  if (!first || !last) return null;

  const range = words.activityRange(format.dayAndYear(first.day), format.dayAndYear(last.day));
  return (
    <Panel title={words.activity} description={range}>
      <Chart
        title={words.activity}
        labelName={words.day}
        height={170}
        labels={days.map(({ day }) => format.day(day))}
        series={[
          { name: words.withSkill, kind: 'bar', values: days.map((it) => it.withSkill) },
          {
            name: words.requests,
            kind: 'bar',
            tone: 'soft',
            values: days.map((it) => it.episodes),
          },
        ]}
      />
    </Panel>
  );
}
