// The keys and values of tokens that later passes will attend to. Each token has one slot, whoever shares it.
import { element } from './element.ts';
import type { TokenNode } from './token-tree.ts';

export class KeyValueCache {
  readonly width: number;
  /** For each layer its keys, then its values: [capacity, width]. */
  readonly planes: Float32Array[];
  capacity = 0;
  readonly #slots = new Map<TokenNode, number>();
  readonly #free: number[] = [];

  constructor(layers: number, width: number) {
    this.width = width;
    this.planes = Array.from({ length: 2 * layers }, () => new Float32Array(0));
    this.#grow(64);
  }

  slotOf(node: TokenNode): number {
    const slot = this.#slots.get(node);
    if (slot === undefined) throw new Error(`The token at position ${node.position} is not in the cache`);
    return slot;
  }

  keepOnly(nodes: ReadonlySet<TokenNode>): void {
    for (const [node, slot] of this.#slots) {
      if (nodes.has(node)) continue;
      this.#slots.delete(node);
      this.#free.push(slot);
    }
  }

  /** `rows` has, for each plane, one row for each node. */
  add(nodes: readonly TokenNode[], rows: readonly Float32Array[]): void {
    const { width } = this;
    if (nodes.length > this.#free.length) this.#grow(Math.ceil(1.5 * (this.#slots.size + nodes.length)));
    const slots = this.#free.splice(0, nodes.length);
    nodes.forEach((node, row) => {
      const slot = element(slots, row);
      this.#slots.set(node, slot);
      this.planes.forEach((plane, index) => {
        plane.set(element(rows, index).subarray(row * width, (row + 1) * width), slot * width);
      });
    });
  }

  #grow(capacity: number): void {
    this.planes.forEach((plane, index) => {
      const larger = new Float32Array(capacity * this.width);
      larger.set(plane);
      this.planes[index] = larger;
    });
    while (this.capacity < capacity) this.#free.push(this.capacity++);
  }
}
