import type { Point } from '@dagrejs/dagre';
import { VisuallyHidden } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { useId, useMemo, useState } from 'react';
import { Link } from 'wouter';
import type { SkillLinks } from '../../../../src/library/explaining/api.ts';
import { skillPath } from '../../components/skill-link.tsx';
import { useSharedWords } from '../../components/words.ts';
import classes from './graph.module.css';
import { arrange, SIZES } from './layout.ts';
import { useWords } from './words.ts';

/** The skills are a list of links, laid over a picture of the arrows. */
export function Diagram({ skills }: { skills: SkillLinks[] }) {
  const isNarrow = useMediaQuery('(max-width: 48em)', false, { getInitialValueInEffect: false });
  const size = isNarrow ? SIZES.narrow : SIZES.wide;
  const { width, height, nodes, edges } = useMemo(() => arrange(skills, size), [skills, size]);
  const [pointedAt, pointAt] = useState<string>();
  const arrow = useId();
  return (
    <div className={classes.diagram} style={{ width, height }}>
      <svg width={width} height={height} aria-hidden="true">
        <marker
          id={arrow}
          viewBox="0 0 8 8"
          refX={7}
          refY={4}
          orient="auto"
          markerWidth={6}
          markerHeight={6}
        >
          <path d="M0 0L8 4L0 8Z" fill="context-stroke" />
        </marker>
        {edges.map(({ from, to, points }) => (
          <path
            key={`${from} ${to}`}
            className={classes.edge}
            data-lit={pointedAt === from || pointedAt === to}
            d={curveThrough(points)}
            markerEnd={`url(#${arrow})`}
          />
        ))}
      </svg>
      <ul>
        {nodes.map((node) => (
          <li
            key={node.name}
            style={{ left: node.x, top: node.y, width: size.width, height: size.height }}
            onPointerEnter={() => pointAt(node.name)}
            onPointerLeave={() => pointAt(undefined)}
            onFocus={() => pointAt(node.name)}
            onBlur={() => pointAt(undefined)}
          >
            <Node skill={node} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function Node({ skill }: { skill: SkillLinks }) {
  const words = useWords();
  const warning = useWarning()(skill);
  const { name, uses, usedBy, state } = skill;
  const counts = [
    ...(uses.length > 0 ? [words.uses(uses.length)] : []),
    ...(usedBy.length > 0 ? [words.usedBy(usedBy.length)] : []),
  ];
  return (
    <div className={classes.node} data-active={!warning} title={name}>
      {state ? <Link href={skillPath(name)}>{name}</Link> : <strong>{name}</strong>}
      <small>{warning ?? counts.join(' · ')}</small>
      {uses.length > 0 && <VisuallyHidden>{words.usesNames(uses)}</VisuallyHidden>}
    </div>
  );
}

/** Says why a skill that is used cannot be followed, if that is so. */
export function useWarning() {
  const words = useWords();
  const { states, noSuchSkill } = useSharedWords();
  return ({ state }: SkillLinks) => {
    if (state === 'active') return undefined;
    return state ? words.notActive(states[state]) : noSuchSkill;
  };
}

/** An SVG path that is horizontal at each point. */
function curveThrough(points: Point[]): string {
  const parts = points.map(({ x, y }, index) => {
    const before = points[index - 1];
    if (!before) return `M${x} ${y}`;
    const middle = (before.x + x) / 2;
    return `C${middle} ${before.y} ${middle} ${y} ${x} ${y}`;
  });
  return parts.join('');
}
