import { REWARD_TERMS, type TrainingStep } from '../../library/api/training.ts';
import { lossCurve, type Point, rewardCurve, smoothed } from './curves.ts';

const PANEL = { width: 320, height: 200, left: 50, right: 295, top: 40, bottom: 165 };
const COLUMNS = 3;

/** An SVG with a panel for the loss of the warm start, and one for each term of the reward. */
export function plot(steps: TrainingStep[]): string {
  const rewards = REWARD_TERMS.map((term) => ({
    title: `Reward: ${term}`,
    points: rewardCurve(steps, term),
  }));
  const curves = [{ title: 'Warm start: loss', points: lossCurve(steps) }, ...rewards];
  const drawn = curves.filter(({ points }) => points.length > 0);

  const width = PANEL.width * Math.min(drawn.length, COLUMNS);
  const height = PANEL.height * Math.ceil(drawn.length / COLUMNS);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"`,
    ` viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="11">`,
    `<rect width="${width}" height="${height}" fill="white"/>`,
    ...drawn.map(({ title, points }, index) => placed(index, panel(title, points))),
    '</svg>\n',
  ].join('\n');
}

function placed(index: number, shapes: string[]): string {
  const x = PANEL.width * (index % COLUMNS);
  const y = PANEL.height * Math.floor(index / COLUMNS);
  return [`<g transform="translate(${x} ${y})">`, ...shapes, '</g>'].join('\n');
}

function panel(title: string, points: Point[]): string[] {
  const { left, right, top, bottom } = PANEL;
  const first = points[0]?.step ?? 1;
  const last = Math.max(points.at(-1)?.step ?? 1, first + 1);
  const highest = Math.ceil(points.reduce((most, { value }) => Math.max(most, value), 1));
  const x = (step: number) =>
    (left + ((right - left) * (step - first)) / (last - first)).toFixed(1);
  const y = (value: number) => (bottom - ((bottom - top) * value) / highest).toFixed(1);

  const means = smoothed(points.map(({ value }) => value));
  const line = points.map(({ step }, index) => `${x(step)},${y(means[index] ?? 0)}`);
  return [
    `<text x="${left}" y="${top - 14}" font-size="13" font-weight="bold">${title}</text>`,
    ...[0, highest / 2, highest].flatMap((value) => [
      `<path d="M${left} ${y(value)}H${right}" stroke="#ddd"/>`,
      `<text x="${left - 8}" y="${y(value)}" dy="4" text-anchor="end">${value}</text>`,
    ]),
    `<text x="${left}" y="${bottom + 18}">step ${first}</text>`,
    `<text x="${right}" y="${bottom + 18}" text-anchor="end">${last}</text>`,
    ...points.map(
      ({ step, value }) => `<circle cx="${x(step)}" cy="${y(value)}" r="2" fill="#9bd"/>`,
    ),
    `<polyline points="${line.join(' ')}" fill="none" stroke="#159" stroke-width="2"/>`,
  ];
}
