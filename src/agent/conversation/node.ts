import type { ModelMessage } from 'ai';
import { estimateTokens } from '../../model/meter.ts';
import { sum } from '../../text/tally.ts';

/** One entry of a conversation. It is written once and never changed. */
export interface Node {
  /** Counts from 1. */
  id: number;
  /** The node before it, or 0. */
  parent: number;
  /** An original, the summary of one node or of a span of them, or the two ends of one node. */
  kind: 'message' | 'summary' | 'span' | 'excerpt';
  /** The nodes that leave the context. This one takes the place of the last. */
  replaces: number[];
  message: ModelMessage;
}

export type NewNode = Omit<Node, 'id' | 'parent'>;

const sizes = new WeakMap<Node, number>();

export function sizeOf(node: Node): number {
  const size = sizes.get(node) ?? estimateTokens(node.message);
  sizes.set(node, size);
  return size;
}

export function totalOf(nodes: Node[], size: (node: Node) => number = sizeOf): number {
  return sum(nodes, size);
}
