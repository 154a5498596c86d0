import { Accordion, Badge, Button, Group, Stack, Text } from '@mantine/core';
import { Undo2 } from 'lucide-react';
import { useLocation } from 'wouter';
import type { LoggedVersion } from '../../../../src/index.ts';
import { useAction, useApi } from '../../api/hooks.ts';
import { Diff } from '../../components/diff.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { useNotify } from '../../components/notify.ts';
import { Panel } from '../../components/panel.tsx';
import { skillPath } from '../../components/skill-link.tsx';
import { useFormat } from '../../i18n/format.ts';
import { useWords } from './words.ts';

export function Versions({ name }: { name: string }) {
  const words = useWords();
  const log = useApi('GET /skills/:name/versions', { name });
  const canUndo = log.data?.some(({ isCurrent, basedOn }) => isCurrent && basedOn);
  return (
    <Panel title={words.versions} action={canUndo && <Undo name={name} />}>
      <Loaded query={log}>
        {(versions) => (
          <Accordion variant="contained" order={3} keepMounted={false}>
            {versions.map((logged) => (
              <Version key={logged.version} name={name} logged={logged} />
            ))}
          </Accordion>
        )}
      </Loaded>
    </Panel>
  );
}

function Version({ name, logged }: { name: string; logged: LoggedVersion }) {
  const words = useWords();
  const { dateTime } = useFormat();
  const { version, at, reason, isCurrent, heldFor, diff } = logged;
  return (
    <Accordion.Item value={String(version)}>
      <Accordion.Control>
        <Group component="span" gap="xs">
          <Text span size="sm" fw={600}>
            {words.version(version)}
          </Text>
          {isCurrent && <Badge>{words.current}</Badge>}
          <Text span size="xs" c="dimmed">
            {dateTime(at)}
          </Text>
        </Group>
        <Text span size="sm" c="dimmed">
          {reason}
        </Text>
      </Accordion.Control>
      <Accordion.Panel>
        <Stack gap="sm">
          {heldFor.length > 0 && (
            <Text size="sm">
              {words.held}: {heldFor.join('; ')}
            </Text>
          )}
          {diff ? <Diff diff={diff} /> : <Text size="sm">{words.sameFiles}</Text>}
          {!isCurrent && <Undo name={name} to={version} />}
        </Stack>
      </Accordion.Panel>
    </Accordion.Item>
  );
}

/** Without `to`, it goes back one change. */
function Undo({ name, to }: { name: string; to?: number }) {
  const words = useWords();
  const notify = useNotify();
  const [, navigate] = useLocation();
  const undo = useAction('POST /skills/:name/undo', {
    onSuccess({ skill, restored, heldFor }) {
      const isHeld = heldFor.length > 0;
      notify.done(isHeld ? words.undoWaits(heldFor.join('; ')) : words.wentBack(restored));
      if (skill.name !== name) navigate(skillPath(skill.name), { replace: true });
    },
  });
  return (
    <Button
      variant="default"
      size="xs"
      w="fit-content"
      leftSection={<Undo2 size={14} />}
      loading={undo.isPending}
      onClick={() => undo.mutate({ name, to })}
    >
      {to ? words.goBack : words.undo}
    </Button>
  );
}
