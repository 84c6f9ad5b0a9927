import { useState } from "preact/compat";
import { loadMeta, type Metadata, type MetadataEntry } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import { useLoad, useQuery } from "../state/queries.ts";
import { EmptyState, FaultNotice } from "../ui/feedback.tsx";
import { escaped, formatBytes } from "../ui/format.ts";
import { Split } from "../ui/split.tsx";
import { type TableColumn, VirtualTable } from "../ui/virtual-table.tsx";

const entryColumns: TableColumn<Metadata["entries"][number]>[] = [
  { title: "Key", width: 160, grow: 1, cell: (entry) => entry.key },
  { title: "Size", width: 76, numeric: true, cell: (entry) => formatBytes(entry.bytes) },
];

/** A longer value is shown cut, and as it is stored. */
const longestLaidOut = 2 ** 21;

function Value({ entry, index }: { entry: MetadataEntry; index: number }) {
  const isCut = new TextEncoder().encode(entry.value ?? "").length < entry.bytes;
  const canLayOut = entry.value !== null && entry.bytes <= longestLaidOut;
  const { data } = useLoad(canLayOut ? index : null, async (file, options) => {
    const whole = isCut ? (await file.call("metadata", { whole: true }, options)).entries[index] : entry;
    const lines = await (await loadMeta()).layOutValue(entry.key, whole?.value ?? "");
    return { index, text: lines.map(escaped).join("\n") };
  });
  if (entry.value === null) return <i className="muted">no value</i>;
  if (data?.index === index) return data.text;
  return (
    <>
      {entry.value}
      {isCut && <i className="muted"> (cut short; select the key to see all of its bytes)</i>}
    </>
  );
}

/** The writer's key-value pairs, with the chosen value in full beside them. */
export function KeyValues() {
  const { selectNode } = useDocument();
  const { data, fault } = useQuery("metadata", {});
  const [chosen, setChosen] = useState(0);
  if (fault) return <FaultNotice fault={fault} />;
  if (!data) return null;
  const entry = data.entries[chosen] ?? data.entries[0];
  if (!entry) return <EmptyState title="No key-value metadata">None was found in the footer.</EmptyState>;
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
        <Value entry={entry} index={data.entries.indexOf(entry)} />
      </pre>
    </Split>
  );
}
