import { Badge, Group, Text } from '@mantine/core';
import {
  Blocks,
  FileOutput,
  FilePen,
  type LucideIcon,
  Repeat,
  Sparkles,
  Split,
  SquareSlash,
  Terminal,
  Wrench,
} from 'lucide-react';
import { lineOf, slashLine } from '../../../../src/skill/command-text.ts';
import type { Step } from '../../../../src/skill/procedure.ts';
import { argumentsText, withSlots } from '../../../../src/skill/wording/step.ts';
import { useFormat } from '../../i18n/format.ts';
import { SkillLink } from '../skill-link.tsx';
import { useSharedWords } from '../words.ts';
import classes from './flow.module.css';
import { useWords } from './words.ts';

const ICONS: Record<Step['kind'], LucideIcon> = {
  shell: Terminal,
  tool: Wrench,
  edit: FilePen,
  slash: SquareSlash,
  model: Sparkles,
  decision: Split,
  loop: Repeat,
  skill: Blocks,
  output: FileOutput,
};

export function StepMark({ kind }: Pick<Step, 'kind'>) {
  const Icon = ICONS[kind];
  return (
    <span className={classes.mark}>
      <Icon size={14} />
    </span>
  );
}

export function UsedSkill({ name, missing }: { name: string; missing: string[] }) {
  const { noSuchSkill } = useSharedWords();
  if (!missing.includes(name)) return <SkillLink name={name} />;
  return (
    <span>
      {name} <Badge color="red">{noSuchSkill}</Badge>
    </span>
  );
}

interface CardProps {
  step: Step;
  frequency?: number;
  missing: string[];
}

export function StepCard({ step, frequency, missing }: CardProps) {
  const words = useWords();
  const text = textOf(step, words.loop);
  return (
    <div className={classes.card}>
      <Group gap="2px 8px" fz="xs">
        <Text inherit c="dimmed" fw={500}>
          {words.kinds[step.kind]}
        </Text>
        {step.kind === 'skill' && <UsedSkill name={step.name} missing={missing} />}
        {step.optional && <Badge color="gray">{words.optional}</Badge>}
        {step.repeats && <Badge color="gray">{words.repeats}</Badge>}
        {frequency !== undefined && <Frequency share={frequency} />}
      </Group>
      {text && <code className={classes.text}>{text}</code>}
    </div>
  );
}

function Frequency({ share }: { share: number }) {
  const percent = useFormat().percent(share);
  return (
    <span className={classes.frequency}>
      {useWords().taken(percent)}
      <span className={classes.track}>
        <span style={{ width: `${share * 100}%` }} />
      </span>
    </span>
  );
}

function textOf(step: Step, loopText: (item: string, list: string) => string): string {
  switch (step.kind) {
    case 'shell':
      return lineOf(step);
    case 'tool':
      return `${step.tool}(${argumentsText(step.args)})`;
    case 'edit':
      return step.path;
    case 'slash':
      return slashLine(step);
    case 'model':
      return withSlots(step.prompt).trim();
    case 'output':
      return withSlots(step.text).trim();
    case 'decision':
      return step.condition;
    case 'loop':
      return loopText(`<${step.item}>`, step.list);
    case 'skill':
      return argumentsText(step.args);
  }
}
