// Token sequences as paths in a tree, so that what they share is computed once.

export interface TokenNode {
  readonly token: number;
  readonly position: number;
  readonly parent: TokenNode | null;
}

export function extend(parent: TokenNode | null, token: number): TokenNode {
  return { token, position: parent === null ? 0 : parent.position + 1, parent };
}

/** These nodes and all their ancestors. */
export function lineage(leaves: Iterable<TokenNode | null>): Set<TokenNode> {
  const nodes = new Set<TokenNode>();
  for (const leaf of leaves) {
    for (let node = leaf; node !== null && !nodes.has(node); node = node.parent) nodes.add(node);
  }
  return nodes;
}

export function sharedLength(a: Int32Array, b: Int32Array): number {
  const most = Math.min(a.length, b.length);
  let length = 0;
  while (length < most && a[length] === b[length]) length++;
  return length;
}

/** Dictionary order, in which each sequence follows the one that it shares most with. */
export function compareTokens(a: Int32Array, b: Int32Array): number {
  const length = sharedLength(a, b);
  return (a[length] ?? -1) - (b[length] ?? -1);
}
