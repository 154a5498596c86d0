import { Badge, Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { LoggedOffer, Silence } from '../../../../src/library/explaining/api.ts';
import { useAction } from '../../api/hooks.ts';
import { useNotify } from '../../components/notify.ts';
import { SkillLink } from '../../components/skill-link.tsx';
import { useFormat } from '../../i18n/format.ts';
import { useWords } from './words.ts';

/** A command or a time brings a skill whatever was asked, so no request can be held against it. */
const BY_REQUEST = ['use', 'named', 'suggest'];

export function OfferRow({ at, skill, occasion, score, request, isRejected }: LoggedOffer) {
  const words = useWords();
  const { percent } = useFormat();
  const isByRequest = BY_REQUEST.includes(occasion);
  const correction = request && isByRequest && (
    <Correction name={skill} request={request} verdict={isRejected ? 'accept' : 'reject'}>
      {isRejected ? words.right : words.wrong}
    </Correction>
  );
  return (
    <Row at={at} request={request} correction={correction}>
      <Badge color="gray">{words.occasions[occasion]}</Badge>
      <SkillLink name={skill} />
      {isByRequest && percent(score)}
      {isRejected && <Badge color="red">{words.rejected}</Badge>}
    </Row>
  );
}

export function SilenceRow({ at, request, closest }: Silence) {
  const words = useWords();
  const { percent } = useFormat();
  if (!closest) return <Row at={at} request={request} />;
  const { skill, score, isAccepted } = closest;
  const correction = (
    <Correction name={skill} request={request} verdict={isAccepted ? 'reject' : 'accept'}>
      {isAccepted ? words.notWanted : words.wanted}
    </Correction>
  );
  return (
    <Row at={at} request={request} correction={correction}>
      <Badge color="gray">{words.closest}</Badge>
      <SkillLink name={skill} />
      {percent(score)}
      {isAccepted && <Badge>{words.accepted}</Badge>}
    </Row>
  );
}

interface RowProps {
  at: string;
  request?: string;
  correction?: ReactNode;
  children?: ReactNode;
}

function Row({ at, request, correction, children }: RowProps) {
  const words = useWords();
  const { dateTime } = useFormat();
  return (
    <Group component="li" justify="space-between" gap="xs">
      <Stack gap={4} flex="1 1 16rem" miw={0}>
        <Text lineClamp={3} c={request ? undefined : 'dimmed'}>
          {request ?? words.unread}
        </Text>
        <Group gap="xs" fz="sm" c="dimmed">
          {children}
          <span>{dateTime(at)}</span>
        </Group>
      </Stack>
      {correction}
    </Group>
  );
}

interface CorrectionProps {
  name: string;
  request: string;
  verdict: 'accept' | 'reject';
  children: string;
}

function Correction({ children, ...said }: CorrectionProps) {
  const words = useWords();
  const notify = useNotify();
  const feedback = useAction('POST /skills/:name/feedback', {
    onSuccess: (_, { verdict }) =>
      notify.done(words.noted[verdict === 'reject' ? verdict : 'accept'](said.name)),
  });
  return (
    <Button variant="default" size="xs" onClick={() => feedback.isPending || feedback.mutate(said)}>
      {children}
    </Button>
  );
}
