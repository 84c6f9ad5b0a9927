import { type KeyboardEvent, memo, useState } from "preact/compat";
import type { TreeNode, Window } from "../../lib/index.ts";
import { useDocument, useFocus } from "../state/document.ts";
import type { HistoryMode } from "../state/fragment.ts";
import { IconButton } from "../ui/controls.tsx";
import { Swatch } from "../ui/feedback.tsx";
import { escaped, formatBytes } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { type RowProps, VirtualList } from "../ui/virtual-list.tsx";
import { chainAt, pinChain, placeAt, rowOf } from "./tree-model.ts";
import { useTree } from "./use-tree.ts";
import "./structure.css";

const indent = (level: number) => 2 + (level - 1) * 11;

const NodeText = memo(({ node }: { node: TreeNode }) => {
  return (
    <>
      {node.fault ? <Icon name="error" /> : <Swatch category={node.tone} />}
      <span className="tree-text clip" title={`${node.label}  ${node.fault?.message ?? node.summary}`}>
        {escaped(node.label)} <span className="muted">{escaped(node.summary || (node.fault?.message ?? ""))}</span>
      </span>
      <span className="tree-size muted">{formatBytes(node.end - node.start)}</span>
    </>
  );
});

export function StructureView() {
  const { selectNode, selectFault } = useDocument();
  const [visible, setVisible] = useState<Window>({ from: 0, count: 1 });
  const { root, changed } = useTree(visible);
  const focused = useFocus((focus) => focus.nodes);
  // The keyboard may run ahead of the core's answer, and onto rows that have no node.
  const [cursor, setCursor] = useState<{ row: number; during: TreeNode[] } | null>(null);
  const active = cursor?.during === focused ? cursor.row : (rowOf(root, focused.slice(1))?.row ?? null);

  const scrolledAway = chainAt(root, visible.from).slice(0, -1);

  const activate = (row: number, mode: HistoryMode) => {
    const { branch, index } = placeAt(root, row);
    const node = branch.nodes.get(index);
    setCursor({ row, during: focused });
    if (node && index < branch.total) selectNode(node.path, mode);
    else if (branch.fault?.kind === "damaged") selectFault(branch.fault);
    else if (branch.fault && mode === "push") branch.markStale();
  };
  const toggle = (row: number) => {
    const { branch, index } = placeAt(root, row);
    if (!branch.open.delete(index) && branch.nodes.get(index)?.leaf === false) pinChain(root, chainAt(root, row));
    setCursor({ row, during: focused });
    changed();
  };
  const collapseAll = () => {
    root.open.clear();
    setCursor(null);
    changed();
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (active === null || !["ArrowLeft", "ArrowRight", "Enter", " "].includes(event.key)) return;
    event.preventDefault();
    const { branch, index } = placeAt(root, active);
    const isOpen = branch.open.has(index);
    if (event.key === "ArrowRight" && isOpen) activate(active + 1, "replace");
    else if (event.key === "ArrowLeft" && !isOpen) {
      const parent = rowOf(root, chainAt(root, active).slice(0, -1));
      if (parent) activate(parent.row, "replace");
    } else if (index >= branch.total) activate(active, "push");
    else toggle(active);
  };

  const renderRow = (row: number, props: RowProps) => {
    const { branch, index, level } = placeAt(root, row);
    const node = index < branch.total ? branch.nodes.get(index) : undefined;
    const fault = index >= branch.total ? branch.fault : null;
    const expanded = node && !node.leaf ? branch.open.has(index) : undefined;
    const item = {
      ...props,
      className: `virtual-row tree-row${node?.fault || fault ? " faulty" : ""}`,
      style: { ...props.style, paddingLeft: indent(level) },
      "aria-level": level,
      "aria-posinset": index + 1,
      "aria-setsize": branch.complete ? branch.ownRows : -1,
      "aria-expanded": expanded,
      "aria-label": node || fault ? undefined : "Loading",
      onDblClick: () => toggle(row),
    };
    return (
      <div key={row} {...item}>
        <span
          className="tree-twisty"
          aria-hidden
          onDblClick={(event) => event.stopPropagation()}
          onClick={() => expanded !== undefined && toggle(row)}
        >
          {expanded !== undefined && <Icon name={expanded ? "down" : "right"} />}
        </span>
        {node && <NodeText node={node} />}
        {fault && (
          <span className="clip" title={fault.message}>
            {fault.message}
          </span>
        )}
        {!node && !fault && <span className="placeholder" />}
      </div>
    );
  };

  return (
    <section className="view" aria-label="Structure">
      <div className="toolbar titled structure-title">
        <h2>Structure</h2>
        <span className="spacer muted clip tree-context">
          {escaped(scrolledAway.map(({ label }) => label).join(" › "))}
        </span>
        <IconButton icon="collapse" label="Collapse all" onClick={collapseAll} />
      </div>
      {root.rows > 0 && (
        <VirtualList
          label="Parts of the file"
          role="tree"
          count={root.rows}
          active={active}
          onActivate={activate}
          onRange={setVisible}
          onKeyDown={onKeyDown}
          renderRow={renderRow}
        />
      )}
    </section>
  );
}
