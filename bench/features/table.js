const line = (cells) => `| ${cells.join(' | ')} |`;

function figure(value) {
  const digits = value < 10 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 };
  return value.toLocaleString('en', digits);
}

const cellsOf = (time, floor) =>
  Number.isNaN(time) ? ['failed', ''] : [`${figure(time)} ms`, figure(time / floor)];

/** Markdown, with each time also as a multiple of a bare start of Node. */
export function tableOf(rows, columns) {
  const titles = columns.flatMap(({ title }) => [title, '× Node']);
  const head = ['Feature', 'Interface', ...titles, 'Peak memory'];
  const floors = ['Starting Node', '', ...columns.flatMap(({ floor }) => cellsOf(floor, floor))];
  const body = rows.map((row, at) => {
    const { peakMb } = columns.at(-1).costs[at];
    return [
      row.feature === rows[at - 1]?.feature ? '' : row.feature,
      row.interface,
      ...columns.flatMap(({ costs, floor }) => cellsOf(costs[at].time, floor)),
      peakMb ? `${figure(peakMb)} MB` : '',
    ];
  });
  return [head, head.map(() => '---'), [...floors, ''], ...body].map(line).join('\n');
}
