import { Fragment, useMemo, useState } from "react";
import type { Sizes } from "../../wasm/host/protocol/index.ts";
import { useLoad } from "../engine/hooks.ts";
import type { TabProps } from "../shell/tabs.ts";
import { useFocus } from "../state/focus.ts";
import { type HistoryMode, useParam } from "../state/fragment.ts";
import { useSelection } from "../state/selection.ts";
import { useFile } from "../state/store.ts";
import { Button } from "../ui/controls.tsx";
import { FaultNotice, Notice, ProgressBar } from "../ui/feedback.tsx";
import { formatBytes } from "../ui/format.ts";
import { AdvicePanel } from "./advice-panel.tsx";
import { SizeTable } from "./size-table.tsx";
import { ancestry, findNode, type SizeNode, selectionOf, selectSize, sizeTree } from "./size-tree.ts";
import { Treemap } from "./treemap.tsx";
import "./sizes.css";

/** The node last chosen here while the selection is still its own; otherwise the column that the selection lies in. */
function useSelected(root: SizeNode, chosenId: string | null): SizeNode | null {
  const selection = useSelection();
  const touched = useFocus((focus) => focus.explanation?.chunk?.column);
  const chosen = chosenId === null ? null : findNode(root, chosenId);
  if (chosen && JSON.stringify(selectionOf(chosen)) === JSON.stringify(selection)) return chosen;
  const column = selection?.kind === "column" ? selection.column : touched;
  return root.children.find((node) => column !== undefined && node.column?.index === column) ?? null;
}

function Breakdown({ sizes, children }: { sizes: Sizes; children: React.ReactNode }) {
  const root = useMemo(() => sizeTree(sizes), [sizes]);
  const [zoom, setZoom] = useParam("zoom");
  const [chosenId, setChosenId] = useState<string | null>(null);
  const top = findNode(root, zoom);
  const selected = useSelected(root, chosenId);
  const onSelect = (node: SizeNode, mode?: HistoryMode) => {
    setChosenId(node.id);
    selectSize(node, mode);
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
  const { overview } = useFile();
  const [splitting, setSplitting] = useState(false);
  const load =
    (depth: "auto" | "pages"): Parameters<typeof useLoad<{ sizes: Sizes; troubles: string[] }>>[1] =>
    async (file, options) => {
      const troubles: string[] = [];
      const onWarning = (warning: string) => troubles.push(warning);
      const sizes = await file.call(
        "sizes",
        { depth },
        { ...options, onWarning, onFault: ({ message }) => onWarning(message) },
      );
      return { sizes, troubles };
    };
  const quick = useLoad(visible ? "auto" : null, load("auto"));
  const deep = useLoad(splitting ? "pages" : null, load("pages"));
  const shown = (!deep.loading && deep.data) || quick.data;
  const fault = quick.fault ?? (deep.fault?.code === "declined" ? null : deep.fault);
  const split = () => (splitting ? deep.reload() : setSplitting(true));
  return (
    <div className={overview.readable ? "sizes" : "sizes alone"}>
      <section className="view" aria-label="Where the bytes went">
        {fault && <FaultNotice fault={fault} />}
        {shown?.troubles[0] && <Notice severity="warning">Not every page could be split: {shown.troubles[0]}</Notice>}
        {!shown && quick.loading && <ProgressBar label="Adding up the footer" progress={quick.progress} />}
        {shown && (
          <Breakdown sizes={shown.sizes}>
            {deep.loading && (
              <ProgressBar label="Looking inside the pages" progress={deep.progress} onCancel={deep.cancel} />
            )}
            {!deep.loading && !shown.sizes.split && overview.readable && (
              <Button onClick={split} title="Tell page headers, levels and values apart">
                Look inside the pages <span className="muted">reads {formatBytes(shown.sizes.page_bytes)}</span>
              </Button>
            )}
          </Breakdown>
        )}
      </section>
      {overview.readable && <AdvicePanel visible={visible} />}
    </div>
  );
}
