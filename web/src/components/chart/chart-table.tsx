import { Table } from '@mantine/core';
import { useState } from 'react';
import { ScrollRegion } from '../scroll-region.tsx';
import classes from './chart.module.css';
import type { Plot } from './plot.ts';
import { useWords } from './words.ts';

interface Props {
  title: string;
  labelName: string;
  plot: Required<Plot>;
}

/** A chart's text alternative. */
export function ChartTable({ title, labelName, plot: { labels, series, format } }: Props) {
  const words = useWords();
  const [isOpen, setOpen] = useState(false);
  const cell = (value?: number | null) => (typeof value === 'number' ? format(value) : '–');
  const data = () => ({
    head: [labelName, ...series.map(({ name }) => name)],
    body: labels.map((label, at) => [label, ...series.map(({ values }) => cell(values[at]))]),
  });
  return (
    <details className={classes.table} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{words.asTable}</summary>
      {isOpen && (
        <ScrollRegion label={title} maxHeight={240}>
          <Table data={data()} fz="xs" stickyHeader tabularNums />
        </ScrollRegion>
      )}
    </details>
  );
}
