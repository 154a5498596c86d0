import { Group, Text, useComputedColorScheme } from '@mantine/core';
import { useEffect, useRef } from 'react';
import { useFormat } from '../../i18n/format.ts';
import classes from './chart.module.css';
import { ChartTable } from './chart-table.tsx';
import { draw } from './draw.ts';
import { colorOf, type Plot, type Series } from './plot.ts';

interface Props extends Plot {
  /** What it shows, for a screen reader. The page gives it a visible heading. */
  title: string;
  /** What the labels are, like "Day". */
  labelName: string;
  height?: number;
}

/** Lines and bars over time, with the same figures as a table. */
export function Chart({ title, labelName, height = 200, ...given }: Props) {
  const { number } = useFormat();
  const { labels, series, format = number, range = [0, 0] } = given;
  const plot = { labels, series, format, range };
  const scheme = useComputedColorScheme();
  const canvas = useRef<HTMLCanvasElement>(null);

  // Callers make their arrays anew at each render, so the content decides when to draw again.
  const content = JSON.stringify([plot, scheme]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `content` stands for `plot`
  useEffect(() => {
    // The page takes on a new scheme only after this effect.
    let erase: (() => void) | undefined;
    const frame = requestAnimationFrame(() => {
      if (canvas.current) erase = draw(canvas.current, plot);
    });
    return () => {
      cancelAnimationFrame(frame);
      erase?.();
    };
  }, [content]);

  return (
    <figure className={classes.chart}>
      <div className={classes.canvas} style={{ height }}>
        <canvas ref={canvas} role="img" aria-label={title} />
      </div>
      {series.length > 1 && <Legend series={series} />}
      <ChartTable title={title} labelName={labelName} plot={plot} />
    </figure>
  );
}

function Legend({ series }: { series: Series[] }) {
  return (
    <Group gap="2px 16px" mt="xs" aria-hidden>
      {series.map((it) => (
        <Group key={it.name} gap={6} wrap="nowrap">
          <span
            className={classes.swatch}
            data-kind={it.kind}
            style={{ background: `var(${colorOf(it)})` }}
          />
          <Text size="xs" c="dimmed">
            {it.name}
          </Text>
        </Group>
      ))}
    </Group>
  );
}
