import { useState } from "preact/compat";
import type { Metadata } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import { useQuery } from "../state/queries.ts";
import { EmptyState, FaultNotice } from "../ui/feedback.tsx";
import { formatBytes } from "../ui/format.ts";
import { Split } from "../ui/split.tsx";
import { type TableColumn, VirtualTable } from "../ui/virtual-table.tsx";

const entryColumns: TableColumn<Metadata["entries"][number]>[] = [
  { title: "Key", width: 160, grow: 1, cell: (entry) => entry.key },
  { title: "Size", width: 76, numeric: true, cell: (entry) => formatBytes(entry.bytes) },
];

/** The writer's key-value pairs, with the chosen value in full beside them. */
export function KeyValues() {
  const { selectNode } = useDocument();
  const { data, fault } = useQuery("metadata", {});
  const [chosen, setChosen] = useState(0);
  if (fault) return <FaultNotice fault={fault} />;
  if (!data) return null;
  const entry = data.entries[chosen] ?? data.entries[0];
  if (!entry) return <EmptyState title="No key-value metadata">None was found in the footer.</EmptyState>;
  const cut = new TextEncoder().encode(entry.value ?? "").length < entry.bytes;
  return (
    <Split label="Size of the keys" first="30%">
      <div className="view">
        <VirtualTable
          label="Key-value metadata"
          columns={entryColumns}
          count={data.entries.length}
          row={(index) => data.entries[index]}
          active={chosen}
          onActivate={(index, mode) => {
            setChosen(index);
            selectNode(data.entries[index]?.node ?? "", mode);
          }}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre className="scrolls columns-value" tabIndex={0}>
        {entry.value ?? <i className="muted">no value</i>}
        {cut && <i className="muted"> (cut short; select the key to see all of its bytes)</i>}
      </pre>
    </Split>
  );
}
