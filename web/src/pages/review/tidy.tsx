import { Button, List, Modal, Stack, Text, Title } from '@mantine/core';
import { Combine } from 'lucide-react';
import { useState } from 'react';
import type { Advice, MergeAdvice, TidyReport } from '../../../../src/index.ts';
import { useAction } from '../../api/hooks.ts';
import { Hint } from '../../components/hint.tsx';
import { useNotify } from '../../components/notify.ts';
import { SkillLink } from '../../components/skill-link.tsx';
import { useSharedWords } from '../../components/words.ts';
import { useFormat } from '../../i18n/format.ts';
import { useWords } from './words.ts';

const isBlocked = ({ obstacles }: MergeAdvice) => obstacles.length > 0;

/** Shows what tidying would do, and then does it. Merges join the review from here. */
export function Tidy() {
  const words = useWords();
  const shared = useSharedWords();
  const notify = useNotify();
  const [report, setReport] = useState<TidyReport>();
  const tidy = useAction('POST /tidy', {
    onSuccess(next) {
      if (!next.applied) return setReport(next);
      notify.done(words.applied);
      // Tests run only on applying, so a merge can still turn out to be blocked.
      const merges = next.merges.filter(isBlocked);
      setReport(merges.length > 0 ? { ...next, sleep: [], wake: [], merges } : undefined);
    },
  });
  return (
    <>
      <Button
        variant="default"
        leftSection={<Combine size={16} />}
        loading={tidy.isPending && !report}
        onClick={() => tidy.mutate({})}
      >
        {words.tidy}
      </Button>
      <Modal
        opened={report !== undefined}
        onClose={() => setReport(undefined)}
        title={words.tidy}
        size="lg"
        closeButtonProps={{ 'aria-label': shared.close }}
      >
        {report && (
          <Plan
            report={report}
            isBusy={tidy.isPending}
            onApply={() => tidy.mutate({ apply: true })}
          />
        )}
      </Modal>
    </>
  );
}

interface PlanProps {
  report: TidyReport;
  isBusy: boolean;
  onApply(): void;
}

function Plan({ report: { merges, sleep, wake }, isBusy, onApply }: PlanProps) {
  const words = useWords();
  const { percent } = useFormat();
  const adviceOf = ({ skill, absorbs, overlap, obstacles }: MergeAdvice): Advice => ({
    skill,
    reason: [words.overlaps(absorbs.name, percent(overlap)), ...obstacles].join('; '),
  });
  const sound = merges.filter((merge) => !isBlocked(merge));
  const hasWork = sound.length + sleep.length + wake.length > 0;
  return (
    <Stack align="flex-start">
      <AdviceList title={words.merges} advice={sound.map(adviceOf)} />
      <AdviceList title={words.sleep} advice={sleep} />
      <AdviceList title={words.wake} advice={wake} />
      <AdviceList title={words.cannotMerge} advice={merges.filter(isBlocked).map(adviceOf)} />
      {!hasWork && merges.length === 0 && <Text size="sm">{words.isTidy}</Text>}
      {hasWork && (
        <>
          <Hint>{words.tidyHint}</Hint>
          <Button loading={isBusy} onClick={onApply}>
            {words.apply}
          </Button>
        </>
      )}
    </Stack>
  );
}

function AdviceList({ title, advice }: { title: string; advice: Advice[] }) {
  if (advice.length === 0) return null;
  return (
    <div>
      <Title order={3}>{title}</Title>
      <List size="sm" mt={4}>
        {advice.map(({ skill, reason }) => (
          <List.Item key={skill.name}>
            <SkillLink name={skill.name} /> · {reason}
          </List.Item>
        ))}
      </List>
    </div>
  );
}
