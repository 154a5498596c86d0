import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartDataset,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from 'chart.js';
import { colorOf, type Plot, type Series } from './plot.ts';

Chart.register(BarController, BarElement, LineController, LineElement, PointElement);
Chart.register(CategoryScale, LinearScale, Tooltip);

/** Above this many, a dot on each point would hide the line. */
const MOST_DOTS_ON_A_LINE = 16;

/** Draws in the colours that the page has now, and returns a function that erases it. */
export function draw(canvas: HTMLCanvasElement, plot: Required<Plot>): () => void {
  const { labels, series, format, range } = plot;
  const style = getComputedStyle(canvas);
  const resolve = (variable: string) => style.getPropertyValue(variable);
  const font = { family: style.fontFamily, size: 11 };
  const ticks = { font, color: resolve('--mantine-color-dimmed') };
  const isWhole = series.every(({ values }) => values.every((it) => Number.isInteger(it ?? 0)));

  const chart = new Chart(canvas, {
    type: 'line',
    data: { labels, datasets: series.map((it) => datasetOf(it, resolve(colorOf(it)))) },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: 'index', intersect: false },
      scales: {
        x: {
          stacked: true,
          offset: labels.length < 2 || series.some(({ kind }) => kind === 'bar'),
          grid: { display: false },
          border: { display: false },
          ticks: { ...ticks, maxRotation: 0, autoSkipPadding: 24 },
        },
        y: {
          suggestedMin: range[0],
          suggestedMax: range[1],
          grid: { color: resolve('--chart-grid') },
          border: { display: false },
          ticks: {
            ...ticks,
            maxTicksLimit: 6,
            precision: isWhole && range[1] === 0 ? 0 : undefined,
            callback: (value) => format(Number(value)),
          },
        },
      },
      plugins: {
        tooltip: {
          titleFont: font,
          bodyFont: font,
          boxPadding: 4,
          filter: ({ parsed }) => parsed.y !== null,
          callbacks: { label: (it) => `${it.dataset.label}: ${format(it.parsed.y ?? 0)}` },
        },
      },
    },
  });
  return () => chart.destroy();
}

function datasetOf({ name, kind, values }: Series, color: string): ChartDataset<'line' | 'bar'> {
  const common = { label: name, data: values, backgroundColor: color, borderColor: color };
  switch (kind) {
    case 'bar':
      return { ...common, type: 'bar', order: 2, borderRadius: 3, maxBarThickness: 28 };
    case 'dots':
      return { ...common, order: 1, showLine: false, pointRadius: 2, clip: false };
    case 'line': {
      const pointRadius = values.length > MOST_DOTS_ON_A_LINE ? 0 : 2;
      return { ...common, borderWidth: 2, pointRadius, spanGaps: true, clip: false };
    }
  }
}
