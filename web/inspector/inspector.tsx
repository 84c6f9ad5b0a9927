import { useMemo } from "preact/compat";
import type { HostFault } from "../../lib/index.ts";
import { useDocument, useFocus, useSelection } from "../state/document.ts";
import { type Focus, spanOf } from "../state/selection.ts";
import { needsKey, useApp } from "../state/store.ts";
import { Button, IconButton } from "../ui/controls.tsx";
import { FaultNotice, ProgressBar } from "../ui/feedback.tsx";
import { formatOffset, plural } from "../ui/format.ts";
import { CellDetails } from "./cell-details.tsx";
import { NodeDetails } from "./node-details.tsx";
import { RawBytes } from "./raw-bytes.tsx";
import { ColumnSummary, NothingSelected, RowSummary } from "./summaries.tsx";
import "./inspector.css";

function Details({ selection, nodes, places, explanation, cell, column, fault }: Focus) {
  if (!selection) return <NothingSelected />;
  if (selection.kind === "cell") return cell && <CellDetails row={selection.row} field={selection.field} {...cell} />;
  if (selection.kind === "row") return !fault && <RowSummary row={selection.row} places={places} />;
  if (selection.kind === "column") return column && <ColumnSummary column={column} places={places} />;
  const node = nodes.at(-1);
  return node ? (
    <NodeDetails nodes={nodes} node={node} explanation={explanation} offset={spanOf(selection)?.start} />
  ) : null;
}

function remedyFor(fault: HostFault, retry: () => void) {
  if (needsKey(fault)) return <Button onClick={() => useApp.setState({ dialog: "keys" })}>Enter keys…</Button>;
  return fault.kind === "source" && <Button onClick={() => retry()}>Try again</Button>;
}

export function Inspector() {
  const { refresh, select } = useDocument();
  const selection = useSelection();
  const focus = useFocus((focus) => focus);
  const details = useMemo(() => <Details {...focus} />, [focus]);
  const asked = spanOf(selection);
  const isPastEnd = focus.selection === selection && focus.fault?.code === "past-end";
  const span = isPastEnd ? (focus.nodes.length > 0 ? focus.span : undefined) : asked;
  // Selected bytes are asked for along with their meaning, so that both arrive in one frame.
  const raw = asked ? span : spanOf(focus.selection) || focus.selection?.kind === "node" ? focus.span : null;
  const fault = focus.fault ?? focus.explanation?.fault ?? focus.nodes.findLast((node) => node.fault)?.fault;
  return (
    <section className="view" aria-label="Inspector" aria-busy={focus.selection !== selection}>
      <div className="toolbar titled">
        <h2>Inspector</h2>
        <span className="spacer muted clip" role="status">
          {span && `${plural(span.end - span.start, "byte")} at ${formatOffset(span.start)}`}
        </span>
        {focus.selection !== selection && <ProgressBar label="Reading" />}
        {selection && <IconButton icon="close" label="Clear the selection" onClick={() => select(null)} />}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="scrolls inspector" tabIndex={0}>
        {fault && <FaultNotice fault={fault} actions={remedyFor(fault, refresh)} />}
        {details}
        {raw && <RawBytes span={raw} />}
      </div>
    </section>
  );
}
