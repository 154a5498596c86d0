import { type EdgeLabel, Graph, layout, type NodeLabel, type Point } from '@dagrejs/dagre';
import type { SkillLinks } from '../../../../src/library/explaining/api.ts';
import { clustersOf } from '../../../../src/text/clusters.ts';

/** Of a skill's box, and of the gap between two columns. A phone has room for two. */
export const SIZES = {
  wide: { width: 220, height: 64, gap: 64 },
  narrow: { width: 130, height: 72, gap: 32 },
};
type Size = typeof SIZES.wide;

interface Drawing {
  width: number;
  height: number;
  /** With the top left corner of each. They come in reading order, which Tab then follows. */
  nodes: (SkillLinks & Point)[];
  edges: { from: string; to: string; points: Point[] }[];
}

/** The skills that are linked with each other, however indirectly. The largest comes first. */
export function linkedClusters(skills: SkillLinks[]): SkillLinks[][] {
  const clusters = clustersOf(skills, ({ name, uses }) => [name, ...uses]);
  return clusters.sort((a, b) => b.length - a.length);
}

/** Puts each skill to the left of those that it uses. */
export function arrange(cluster: SkillLinks[], { width, height, gap }: Size): Drawing {
  // The layout knows a skill by its number, because a name like `constructor` may trip it.
  const boxes = new Map<string, NodeLabel & { id: string; skill: SkillLinks }>(
    cluster.map((skill, index) => [skill.name, { id: String(index), skill, width, height }]),
  );
  const arrows = [...boxes.values()].flatMap((from) => {
    const used = from.skill.uses.flatMap((name) => boxes.get(name) ?? []);
    return used.map((to) => ({ from, to, route: {} as EdgeLabel }));
  });

  const graph = new Graph();
  graph.setGraph({ rankdir: 'LR', nodesep: 12, ranksep: gap, marginx: 4, marginy: 4 });
  for (const box of boxes.values()) graph.setNode(box.id, box);
  for (const { from, to, route } of arrows) graph.setEdge(from.id, to.id, route);
  layout(graph);

  const leftOf = ({ x = 0, y = 0 }: Partial<Point>) => ({ x: x - width / 2, y });
  const rightOf = ({ x = 0, y = 0 }: Partial<Point>) => ({ x: x + width / 2, y });
  const nodes = [...boxes.values()].map((box) => {
    const { x, y } = leftOf(box);
    return { ...box.skill, x, y: y - height / 2 };
  });
  const edges = arrows.map(({ from, to, route }) => {
    const passes = columnsPassed(route).flatMap((point) => [leftOf(point), rightOf(point)]);
    const points = [rightOf(from), ...passes, leftOf(to)];
    return { from: from.skill.name, to: to.skill.name, points };
  });
  nodes.sort((a, b) => a.x - b.x || a.y - b.y);
  return { width: graph.graph().width, height: graph.graph().height, nodes, edges };
}

/** Between its ends, a route has a point in each gap and one in each column, in turn. */
function columnsPassed({ points = [] }: EdgeLabel): Point[] {
  return points.slice(1, -1).filter((_, index) => index % 2 === 1);
}
