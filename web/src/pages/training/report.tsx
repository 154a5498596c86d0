import { Table, Text } from '@mantine/core';
import type { Estimate } from '../../../../src/library/api/eval.ts';
import {
  type Keeper,
  REWARD_TERMS,
  type RewardEstimates,
  type TrainingReport,
} from '../../../../src/library/api/training.ts';
import { Panel } from '../../components/panel.tsx';
import { ScrollRegion } from '../../components/scroll-region.tsx';
import { useWords } from './words.ts';

export function Report({ report }: { report: TrainingReport }) {
  const { keepers, changes, groups, tasks } = report;
  const words = useWords();
  return (
    <>
      <Estimates
        title={words.report}
        about={words.reportAbout(groups, tasks.heldOut)}
        heading={words.keptBy}
        rows={keepers}
      />
      <Estimates
        title={words.gain}
        about={words.gainAbout}
        heading={words.over}
        rows={changes.map((change) => ({ ...change, keeper: change.baseline }))}
        areChanges
      />
    </>
  );
}

interface Props {
  title: string;
  about: string;
  /** Of the first column. */
  heading: string;
  rows: (RewardEstimates & { keeper: Keeper })[];
  areChanges?: boolean;
}

function Estimates({ title, about, heading, rows, areChanges = false }: Props) {
  const words = useWords();
  return (
    <Panel title={title} description={about}>
      <ScrollRegion label={title}>
        <Table tabularNums style={{ whiteSpace: 'nowrap' }}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th pl={0}>{heading}</Table.Th>
              {REWARD_TERMS.map((term) => (
                <Table.Th key={term} ta="right">
                  {words.terms[term]}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map((row) => (
              <Table.Tr key={row.keeper}>
                <Table.Th scope="row" pl={0} fw={500}>
                  {words.keepers[row.keeper]}
                </Table.Th>
                {REWARD_TERMS.map((term) => (
                  <Cell key={term} estimate={row[term]} isChange={areChanges} />
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </ScrollRegion>
    </Panel>
  );
}

function Cell({ estimate, isChange }: { estimate: Estimate; isChange: boolean }) {
  const words = useWords();
  const { mean, interval } = estimate;
  const figure = (value: number) => `${isChange && value > 0 ? '+' : ''}${value.toFixed(2)}`;
  return (
    <Table.Td ta="right">
      <Text size="sm" fw={500} c={isChange ? colorOf(estimate) : undefined}>
        {figure(mean)}
      </Text>
      {interval && (
        <Text size="xs" c="dimmed">
          {words.interval(figure(interval[0]), figure(interval[1]))}
        </Text>
      )}
    </Table.Td>
  );
}

function colorOf({ interval: [low, high] = [0, 0] }: Estimate): string | undefined {
  if (low > 0) return 'pine';
  return high < 0 ? 'red' : undefined;
}
