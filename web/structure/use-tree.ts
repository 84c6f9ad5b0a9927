import { useEffect, useReducer, useState } from "preact/compat";
import { faultOf, type Window } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import { useLoad } from "../state/queries.ts";
import { Branch, blockSize, placeAt, revealChain, rowOf } from "./tree-model.ts";

const useCounter = () => useReducer<number, void>((count) => count + 1, 0);

/** The blocks of children that the rows on screen lack. */
function missingBlocks(root: Branch, { from, count }: Window) {
  const missing = new Map<string, { branch: Branch; block: number }>();
  for (let row = from, end = Math.min(from + count, root.rows); row < end; row++) {
    const { branch, index } = placeAt(root, row);
    const block = Math.floor(index / blockSize);
    if (!branch.fresh.has(block)) missing.set(`${block} ${branch.path}`, { branch, block });
  }
  return [...missing.values()];
}

/** A small file opens with something to see. */
function openFirstParts(root: Branch): void {
  const parts = [...root.nodes.values()].filter((node) => !node.leaf);
  const footer = parts.find((node) => node.path === "footer");
  for (const node of [parts.find((part) => part.path === "row_group/0"), footer]) {
    if (node && root.total <= 12) root.expand(node);
  }
}

/** The tree's model, kept in step with the selection and filled where it is on screen. Call `changed` after altering it. */
export function useTree(visible: Window) {
  const doc = useDocument();
  const [root] = useState(() => new Branch(""));
  const [, changed] = useCounter();

  useEffect(() => {
    const follow = () => {
      const chain = doc.state.focus.nodes.slice(1);
      if (chain.length > 0 && !rowOf(root, chain)?.exact) revealChain(root, chain);
      changed();
    };
    follow();
    const markStale = () => {
      root.markStale();
      changed();
    };
    const stops = [doc.watch("focus", follow), doc.watch("revision", markStale)];
    return () => stops.forEach((stop) => void stop());
  }, [doc, root, changed]);

  // Together, so that a deep selection is drawn once. A remote block may be slow, and must not hold up the others.
  const missing = missingBlocks(root, visible).slice(0, doc.source.remote ? 1 : undefined);
  const [loads, loaded] = useCounter();
  const key = missing.length > 0 ? [loads, missing.map(({ branch, block }) => [branch.path, block])] : null;
  useLoad(key, async (file, options) => {
    const isFirst = root.total === 0 && !doc.source.remote;
    const replies = await Promise.all(
      missing.map(async ({ branch, block }) => {
        const reply = await file
          .call("children", { path: branch.path, from: block * blockSize, count: blockSize }, options)
          .catch((error) => ({ total: branch.total, complete: false, nodes: [], fault: faultOf(error) }));
        return { branch, block, reply };
      }),
    );
    if (options.signal.aborted) return;
    for (const { branch, block, reply } of replies) branch.accept(block, reply);
    if (isFirst) openFirstParts(root);
    loaded();
  });

  return { root, changed };
}
