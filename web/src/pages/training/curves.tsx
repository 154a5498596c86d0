import { SimpleGrid } from '@mantine/core';
import {
  lossCurve,
  type Point,
  rewardCurve,
  SMOOTHED_OVER,
  smoothed,
} from '../../../../src/curator/training/curves.ts';
import {
  REWARD_TERMS,
  type RewardTerm,
  type TrainingStep,
} from '../../../../src/library/api/training.ts';
import { Chart } from '../../components/chart/chart.tsx';
import { Hint } from '../../components/hint.tsx';
import { Panel } from '../../components/panel.tsx';
import { useWords } from './words.ts';

export function Curves({ steps }: { steps: TrainingStep[] }) {
  const words = useWords();
  const losses = lossCurve(steps);
  const hasRewards = losses.length < steps.length;
  const curveOf = (term: RewardTerm, height?: number) => (
    <Curve
      key={term}
      title={words.terms[term]}
      about={words.abouts[term]}
      points={rewardCurve(steps, term)}
      height={height}
    />
  );
  return (
    <>
      {hasRewards ? (
        <>
          {curveOf('total', 240)}
          <SimpleGrid cols={{ base: 1, md: 2 }}>
            {REWARD_TERMS.filter((term) => term !== 'total').map((term) => curveOf(term))}
          </SimpleGrid>
        </>
      ) : (
        <Panel title={words.terms.total}>
          <Hint>{words.noReward}</Hint>
        </Panel>
      )}
      {losses.length > 0 && <Curve title={words.loss} about={words.lossAbout} points={losses} />}
    </>
  );
}

interface Props {
  title: string;
  about: string;
  points: Point[];
  height?: number;
}

function Curve({ title, about, points, height = 160 }: Props) {
  const words = useWords();
  const values = points.map(({ value }) => value);
  return (
    <Panel title={title} description={about}>
      <Chart
        title={title}
        labelName={words.step}
        labels={points.map(({ step }) => String(step))}
        series={[
          { name: words.eachStep, kind: 'dots', tone: 'gray', values },
          { name: words.meanOf(SMOOTHED_OVER), kind: 'line', values: smoothed(values) },
        ]}
        format={(value) => value.toFixed(2)}
        range={[0, 1]}
        height={height}
      />
    </Panel>
  );
}
