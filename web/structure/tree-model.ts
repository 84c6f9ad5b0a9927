import type { Fault, ResultOf, TreeNode } from "../../lib/index.ts";

/** `children` and `reveal`, which the page uses, give every node its index. */
const indexOf = (node: TreeNode) => node.index ?? 0;

export const blockSize = 64;
const blocksKept = 32;

/** An opened node: the children that have been seen, and those that are open in turn. */
export class Branch {
  readonly path: string;
  total = 0;
  complete = false;
  fault: Fault | null = null;
  /** Opened by the user, so it stays open when the selection moves on. */
  pinned = false;
  readonly nodes = new Map<number, TreeNode>();
  readonly open = new Map<number, Branch>();
  /** The blocks of children that are up to date. */
  readonly fresh = new Set<number>();

  constructor(path: string) {
    this.path = path;
  }

  /** One more row stands for children not yet found, or for the fault that hides them. */
  get ownRows(): number {
    return this.total + (this.complete && !this.fault ? 0 : 1);
  }

  get rows(): number {
    return [...this.open.values()].reduce((sum, branch) => sum + branch.rows, this.ownRows);
  }

  expand(node: TreeNode): Branch {
    const known = this.open.get(indexOf(node));
    const branch = known?.path === node.path ? known : new Branch(node.path);
    this.open.set(indexOf(node), branch);
    return branch;
  }

  accept(block: number, { total, complete, nodes, fault }: ResultOf<"children">): void {
    if (this.fresh.size >= blocksKept) {
      this.fresh.clear();
      for (const index of this.nodes.keys()) {
        if (!this.open.has(index) && Math.abs(index / blockSize - block) > 3) this.nodes.delete(index);
      }
    }
    this.fresh.add(block);
    this.total = complete ? total : Math.max(total, this.total);
    this.complete = complete;
    this.fault = fault;
    for (const node of nodes) this.nodes.set(indexOf(node), node);
    for (const [index, branch] of this.open) {
      const node = this.nodes.get(index);
      if (index >= this.total || node?.path !== branch.path || node.leaf) this.open.delete(index);
    }
  }

  /** After an edit, what is known stays on screen until it has been asked for again. */
  markStale(): void {
    this.fresh.clear();
    this.fault = null;
    for (const branch of this.open.values()) branch.markStale();
  }
}

/** A row of the tree: the child `index` of `branch`. */
export interface Place {
  branch: Branch;
  index: number;
  level: number;
}

export function placeAt(branch: Branch, row: number, level = 1): Place {
  let skipped = 0;
  for (const [index, child] of [...branch.open].sort(([a], [b]) => a - b)) {
    const inside = row - skipped - index - 1;
    if (inside < 0) break;
    const { rows } = child;
    if (inside < rows) return placeAt(child, inside, level + 1);
    skipped += rows;
  }
  return { branch, index: row - skipped, level };
}

/** The row of the last node of a chain below `branch`, or of its nearest ancestor that is on show. */
export function rowOf(branch: Branch, [node, ...below]: TreeNode[]): { row: number; exact: boolean } | null {
  if (!node || branch.nodes.get(indexOf(node))?.path !== node.path) return null;
  let row = indexOf(node);
  for (const [index, child] of branch.open) if (index < indexOf(node)) row += child.rows;
  const child = branch.open.get(indexOf(node));
  const inner = child && rowOf(child, below);
  return inner ? { row: row + 1 + inner.row, exact: inner.exact } : { row, exact: below.length === 0 };
}

/** Opens the way to the last node of a chain, and closes what was opened for an earlier one. */
export function revealChain(branch: Branch, [node, ...below]: TreeNode[]): void {
  for (const [index, child] of branch.open) {
    if (node && index === indexOf(node)) continue;
    if (child.pinned) revealChain(child, []);
    else branch.open.delete(index);
  }
  if (!node) return;
  branch.nodes.set(indexOf(node), node);
  branch.total = Math.max(branch.total, indexOf(node) + 1);
  if (below.length > 0) revealChain(branch.expand(node), below);
}

/** Opens the last node of a chain for good, with the way to it. */
export function pinChain(branch: Branch, [node, ...below]: TreeNode[]): void {
  if (!node) return;
  const child = branch.expand(node);
  child.pinned = true;
  pinChain(child, below);
}

/** The chain from below `branch` to the node in a row. */
export function chainAt(branch: Branch, row: number): TreeNode[] {
  const target = placeAt(branch, row);
  const search = (from: Branch): (TreeNode | undefined)[] | undefined => {
    if (from === target.branch) return [from.nodes.get(target.index)];
    for (const [index, child] of from.open) {
      const below = search(child);
      if (below) return [from.nodes.get(index), ...below];
    }
  };
  const chain = search(branch) ?? [];
  return chain.every((node) => node !== undefined) ? chain : [];
}
