import type { Entry } from '../../episode/entry.ts';

/** The branch that ends in `last`, from its start. An edit or a retry leaves the others behind. */
export function branchTo<Node>(
  last: Node | undefined,
  parentOf: (node: Node) => Node | undefined,
): Node[] {
  const branch = new Set<Node>();
  for (let node = last; node && !branch.has(node); node = parentOf(node)) branch.add(node);
  return [...branch].reverse();
}

/** A document that was written beside the chat. A chat's other tools are nobody's habit. */
export const documentEntry = (text: string): Entry => ({
  kind: 'call',
  id: '',
  uses: [{ kind: 'create', text }],
});
