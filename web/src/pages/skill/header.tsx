import { Alert, Badge, Button, Group, Text } from '@mantine/core';
import { Archive, ArchiveRestore, Pencil, Pin, PinOff } from 'lucide-react';
import { Link } from 'wouter';
import type { SkillDetail } from '../../../../src/index.ts';
import { isKept } from '../../../../src/skill/skill.ts';
import { useAction } from '../../api/hooks.ts';
import { KindBadge, StateBadge } from '../../components/badges.tsx';
import { Markdown } from '../../components/markdown.tsx';
import { PageHeader } from '../../components/page-header.tsx';
import { skillPath } from '../../components/skill-link.tsx';
import { reviewPath, useReasons } from '../../components/waiting.tsx';
import { useSharedWords } from '../../components/words.ts';
import { useWords } from './words.ts';

const ICONS = { pin: Pin, unpin: PinOff, archive: Archive, restore: ArchiveRestore };

export function Header({ name, skill }: { name: string; skill?: SkillDetail }) {
  const words = useWords();
  if (!skill) return <PageHeader title={name} />;
  const { state, pinned } = skill;
  return (
    <PageHeader title={name} description={<Summary skill={skill} />}>
      <Button
        component={Link}
        href={`${skillPath(name)}/edit`}
        variant="default"
        leftSection={<Pencil size={15} />}
      >
        {words.edit}
      </Button>
      {isKept(skill) && <ActionButton name={name} action={pinned ? 'unpin' : 'pin'} />}
      {state === 'dormant' && <ActionButton name={name} action="restore" />}
      {(isKept(skill) || state === 'archived') && (
        <ActionButton name={name} action={state === 'archived' ? 'restore' : 'archive'} />
      )}
    </PageHeader>
  );
}

function Summary({ skill }: { skill: SkillDetail }) {
  const words = useWords();
  const shared = useSharedWords();
  return (
    <>
      <Group gap="sm" mb="xs">
        <StateBadge state={skill.state} />
        {skill.pinned && <Badge color="gray">{words.pinned}</Badge>}
        <KindBadge kind={skill.kind} />
        <Text size="xs">
          {skill.project ?? shared.allProjects} · {words.version(skill.version)}
        </Text>
      </Group>
      <Markdown text={skill.description} />
    </>
  );
}

function ActionButton({ name, action }: { name: string; action: keyof typeof ICONS }) {
  const { mutate, isPending } = useAction(`POST /skills/:name/${action}`);
  const Icon = ICONS[action];
  return (
    <Button
      variant="default"
      leftSection={<Icon size={15} />}
      onClick={() => isPending || mutate({ name })}
    >
      {useWords()[action]}
    </Button>
  );
}

/** Why it, or its next version, is not in use. */
export function WaitNotice({ skill }: { skill: SkillDetail }) {
  const words = useWords();
  const { name, state } = skill;
  const reasons = useReasons({ ...skill, skill });
  if (reasons.length === 0 || state === 'archived') return null;
  const why = <Text size="sm">{reasons.join('; ')}</Text>;
  if (state === 'dormant') {
    return (
      <Alert color="gray" role="note" title={words.sleeps}>
        {why}
      </Alert>
    );
  }
  return (
    <Alert color="yellow" role="note" title={words.waits[state]}>
      {why}
      <Button component={Link} href={reviewPath(name)} variant="default" size="xs" mt="sm">
        {words.review}
      </Button>
    </Alert>
  );
}
