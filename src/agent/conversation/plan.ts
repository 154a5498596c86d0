import { estimateTokens } from '../../model/meter.ts';
import { WontedError } from '../../text/error.ts';
import { excerptOf, largest } from './excerpt.ts';
import type { Graph } from './graph.ts';
import { type Node, sizeOf, totalOf } from './node.ts';

const KEPT_TURNS = 5;
const LARGE_NODE = 15_000;
/** The share of the room that a compression fills. The rest is for the steps to come. */
const FILL = 0.7;
const SUMMARY = { share: 0.1, least: 200, most: 4000 };
/** The user's words, and results that the model has yet to see, keep this many times as much. */
const FAVOUR = 8;

/** What to summarise: each of `singles`, or all of `span` as one. It is made without a model. */
export interface Plan {
  singles: Node[];
  span: Node[];
  summaryTokens: number;
}

export function planSummaries(graph: Graph, budget: number): Plan {
  const share = Math.floor(budget * SUMMARY.share);
  const summaryTokens = Math.min(Math.max(share, SUMMARY.least), SUMMARY.most);
  const nothing = { singles: [], span: [], summaryTokens };
  const total = totalOf(graph.context);
  const middle = middleOf(graph, budget, summaryTokens);

  const singles = middle.filter((node) => sizeOf(node) > LARGE_NODE);
  const freed = totalOf(singles, (node) => sizeOf(node) - trimmedSize(graph, node) - summaryTokens);
  if (total - freed <= budget * FILL) return { ...nothing, singles };

  // Where outputs must be trimmed in any case, a short span is not worth a call at every step.
  const mustTrim = total - totalOf(middle) + summaryTokens > budget;
  const isShort = totalOf(middle) <= 2 * summaryTokens;
  const canWait = mustTrim && isShort && trimmedTotal(graph, graph.context) <= budget * FILL;
  return canWait || totalOf(middle) <= summaryTokens ? nothing : { ...nothing, span: middle };
}

/** All but the turns at both ends and the latest request. A tiny budget holds fewer turns. */
function middleOf(graph: Graph, budget: number, summaryTokens: number): Node[] {
  const turns = turnsOf(graph.context);
  const request = graph.context.findLast((node) => isRequest(graph, node));
  const least = trimmedTotal(graph, graph.context);

  let needed = least;
  for (let kept = KEPT_TURNS; kept > 0; kept--) {
    const middle = middleTurns(graph, turns, kept).filter((node) => node !== request);
    needed = Math.min(least, least - trimmedTotal(graph, middle) + summaryTokens);
    if (needed <= budget) return middle;
  }
  throw new WontedError(
    'context-full',
    `The conversation needs at least ${needed} tokens, and the context has room for ${budget}. ` +
      'Allow a larger context, or resume with a model that has a larger window.',
  );
}

/** The turns after an earlier summary are not the first ones, however few come before it. */
function middleTurns(graph: Graph, turns: Node[][], kept: number): Node[] {
  const summarised = turns.findIndex((turn) => turn.some((node) => isSpan(graph, node)));
  const start = summarised < 0 ? kept : Math.min(kept, summarised);
  return turns.slice(start, -kept).flat();
}

/** A turn is one message of the model, with what it answers and the results of its calls. */
function turnsOf(context: Node[]): Node[][] {
  const turns: Node[][] = [];
  for (const node of context) {
    const turn = turns.at(-1);
    const goesOn = node.message.role === 'tool' || turn?.at(-1)?.message.role === 'user';
    if (turn && goesOn) turn.push(node);
    else turns.push([node]);
  }
  return turns;
}

/** The nodes to trim, each with the size that it may keep. Tool outputs go first. */
export function planExcerpts(graph: Graph, budget: number): Map<Node, number> {
  const total = totalOf(graph.context);
  if (total <= budget) return new Map();
  const leastWith = (nodes: Node[]) => total - totalOf(nodes) + trimmedTotal(graph, nodes);

  let nodes = graph.context.filter((node) => node.message.role === 'tool');
  if (leastWith(nodes) > budget * FILL) {
    nodes = graph.context.filter((node) => !isRequest(graph, node));
  }
  if (leastWith(nodes) > budget) nodes = graph.context;

  const unseen = new Set(turnsOf(graph.context).at(-1));
  const allowed = (node: Node, level: number) => {
    const share = unseen.has(node) || isRequest(graph, node) ? level * FAVOUR : level;
    return Math.min(sizeOf(node), trimmedSize(graph, node) + share);
  };
  const room = trimmedTotal(graph, nodes) + (budget - leastWith(nodes)) * FILL;
  const level = largest(budget, (tried) => totalOf(nodes, (node) => allowed(node, tried)) <= room);
  const trimmed = nodes.filter((node) => allowed(node, level) < sizeOf(node));
  return new Map(trimmed.map((node) => [node, allowed(node, level)]));
}

function isRequest(graph: Graph, node: Node): boolean {
  return node.message.role === 'user' && !isSpan(graph, node);
}

function isSpan(graph: Graph, node: Node): boolean {
  return graph.sourceOf(node).kind === 'span';
}

/** The size of a node when it is trimmed to a pointer. */
function trimmedSize(graph: Graph, node: Node): number {
  return Math.min(sizeOf(node), estimateTokens(excerptOf(graph.sourceOf(node), 0)));
}

function trimmedTotal(graph: Graph, nodes: Node[]): number {
  return totalOf(nodes, (node) => trimmedSize(graph, node));
}
