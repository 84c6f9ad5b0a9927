import { Fragment, lazy, type ReactNode, useMemo, useState } from "preact/compat";
import type { Sizes } from "../../lib/index.ts";
import { useDocument, useFocus, useSelection } from "../state/document.ts";
import { type HistoryMode, setParams, useParam } from "../state/fragment.ts";
import { useQuery } from "../state/queries.ts";
import { Boundary } from "../ui/boundary.tsx";
import { Button, Segmented } from "../ui/controls.tsx";
import { FaultNotice, Loading, Notice, ProgressBar } from "../ui/feedback.tsx";
import { formatBytes } from "../ui/format.ts";
import type { TabProps } from "../ui/tab-strip.tsx";
import { AdvicePanel } from "./advice-panel.tsx";
import { SizeTable } from "./size-table.tsx";
import { ancestry, findNode, membersOf, type SizeNode, selectionOf, treeByColumn, treeByPart } from "./size-tree.ts";
import { Treemap } from "./treemap.tsx";
import "./sizes.css";

const WhatIfView = lazy(() => import("./what-if-view.tsx"));

const groupings = [
  { value: "column", label: "By column" },
  { value: "part", label: "By part" },
] as const;

/** The node last chosen here while the selection is still its own; otherwise the column that the selection lies in. */
function useSelected(root: SizeNode, chosenId: string | null): SizeNode | null {
  const selection = useSelection();
  const touched = useFocus((focus) => focus.explanation?.chunk?.column);
  const chosen = chosenId === null ? null : findNode(root, chosenId);
  if (chosen?.parent && JSON.stringify(selectionOf(chosen)) === JSON.stringify(selection)) return chosen;
  const column = selection?.kind === "column" ? selection.column : touched;
  return membersOf(root).find((node) => column !== undefined && node.column?.index === column) ?? null;
}

function Breakdown({ sizes, children }: { sizes: Sizes; children: ReactNode }) {
  const { select } = useDocument();
  const [by] = useParam("breakdown");
  const root = useMemo(() => (by === "part" ? treeByPart(sizes) : treeByColumn(sizes)), [sizes, by]);
  const [zoom, setZoom] = useParam("zoom");
  const [chosenId, setChosenId] = useState<string | null>(null);
  const top = findNode(root, zoom);
  const selected = useSelected(root, chosenId);
  const onSelect = (node: SizeNode, mode?: HistoryMode) => {
    setChosenId(node.id);
    select(selectionOf(node), mode);
  };
  const onZoom = (node: SizeNode) => setZoom(node.id, "push");
  const shared = { top, selected, fileSize: sizes.size, onSelect, onZoom };
  return (
    <>
      <div className="toolbar">
        <nav className="sizes-trail" aria-label="Zoom">
          {ancestry(top.parent ?? top).map(
            (node) =>
              node !== top && (
                <Fragment key={node.id}>
                  <Button variant="link" onClick={() => onZoom(node)}>
                    {node.name}
                  </Button>
                  <span aria-hidden>›</span>
                </Fragment>
              ),
          )}
          <h2 className="clip">{top.name}</h2>
          <span className="muted">{formatBytes(top.stored ?? 0)}</span>
        </nav>
        {selected && selected !== top && selected.children.length > 0 && (
          <Button variant="quiet" icon="target" onClick={() => onZoom(selected)}>
            Zoom in
          </Button>
        )}
        <span className="spacer" />
        {children}
        <Segmented
          label="Group"
          options={groupings}
          value={by}
          onChange={(breakdown) => setParams({ breakdown, zoom: "" }, "push")}
        />
      </div>
      <div className="sizes-both">
        <Treemap {...shared} />
        <div className="view sizes-table">
          <SizeTable {...shared} />
        </div>
      </div>
    </>
  );
}

export default function SizesView({ visible }: TabProps) {
  const { overview } = useDocument();
  const [splitting, setSplitting] = useState(false);
  const [asksWhatIf, setWhatIf] = useParam("what_if");
  const whatIf = asksWhatIf && overview.readable;
  const quick = useQuery("size_table", visible ? { depth: "auto" } : null);
  const deep = useQuery("size_table", splitting ? { depth: "pages" } : null);
  const { data: sizes, faults, warnings } = !deep.loading && deep.data ? deep : quick;
  const trouble = faults?.[0]?.message ?? warnings?.[0];
  const fault = quick.fault ?? (deep.fault?.code === "declined" ? null : deep.fault);
  const split = () => (splitting ? deep.reload() : setSplitting(true));
  return (
    <div className={overview.readable ? "sizes" : "sizes alone"}>
      <Boundary>{whatIf && <WhatIfView visible={visible} />}</Boundary>
      <section className="view" aria-label="Where the bytes went" hidden={whatIf}>
        {fault && <FaultNotice fault={fault} />}
        {trouble && <Notice severity="warning">Not every page could be split: {trouble}</Notice>}
        {!sizes && quick.loading && <Loading what="Adding up the footer" progress={quick.progress} />}
        {sizes && (
          <Breakdown sizes={sizes}>
            {deep.loading && (
              <ProgressBar label="Looking inside the pages" progress={deep.progress} onCancel={deep.cancel} />
            )}
            {!deep.loading && !sizes.split && overview.readable && (
              <Button onClick={split} title="Tell page headers, levels and values apart">
                Look inside the pages <span className="muted">reads {formatBytes(sizes.page_bytes)}</span>
              </Button>
            )}
            {overview.readable && overview.num_rows > 0 && (
              <Button onClick={() => setWhatIf(true, "push")} title="Try other codecs, encodings and row groups">
                What if…
              </Button>
            )}
          </Breakdown>
        )}
      </section>
      {overview.readable && <AdvicePanel visible={visible} />}
    </div>
  );
}
