import { type KeyboardEvent, useEffect, useRef, useState } from "preact/compat";
import { DEFAULT_TAIL, messageOf, type TreeNode } from "../../lib/index.ts";
import { type Document, useDocument } from "../state/document.ts";
import { refuse } from "../state/files.ts";
import { currentFocus } from "../state/focus.ts";
import { useBytes } from "../state/queries.ts";
import { useApp } from "../state/store.ts";
import { CommitField, IconButton } from "../ui/controls.tsx";
import { EmptyState, FaultNotice } from "../ui/feedback.tsx";
import { formatCount, formatOffset } from "../ui/format.ts";
import { isCopyKey } from "../ui/keys.ts";
import { TabStrip, tabPanelProps } from "../ui/tab-strip.tsx";
import { bytesToCopy, spacedHex } from "./copy-bytes.ts";
import { HexGrid } from "./hex-grid.tsx";
import "./hex.css";

function spaceTitle(space: string, nodes: TreeNode[]): string {
  const owner = nodes.find(({ path }) => path === space);
  const page = nodes.findLast(({ kind }) => kind.endsWith("page")) ?? owner;
  return `${page?.label ?? "Part"}, ${owner?.tone === "encrypted" ? "decrypted" : "decompressed"}`;
}

/** The space that is shown, and the last one other than the file, which keeps its tab. */
function useSpaces(doc: Document) {
  const [inner, setInner] = useState<{ space: string; title: string } | null>(null);
  const [shown, setShown] = useState("file");
  const reselections = useApp((app) => app.reselections);
  // biome-ignore lint/correctness/useExhaustiveDependencies: selecting some bytes again brings back their space
  useEffect(() => {
    const follow = () => {
      const { span, nodes } = doc.state.focus;
      if (!span) return;
      if (span.space !== "file") setInner({ space: span.space, title: spaceTitle(span.space, nodes) });
      setShown(span.space);
    };
    follow();
    return doc.watch("focus", follow);
  }, [doc, reselections]);
  return { inner, shown, setShown };
}

export function HexView() {
  const doc = useDocument();
  const { file, source, overview } = doc;
  const { inner, shown, setShown } = useSpaces(doc);
  const [wantsEditing, setEditing] = useState(false);
  const section = useRef<HTMLElement>(null);
  const inFile = shown === "file";
  const editing = wantsEditing && inFile;
  const measured = useBytes(inner && { space: inner.space, start: 0, end: 0 });
  const innerSize = measured.data?.space === inner?.space ? measured.data?.size : undefined;
  const focusGrid = () => section.current?.querySelector<HTMLElement>(".view:not([hidden]) > .virtual > .hex")?.focus();

  const goTo = async (typed: string) => {
    const size = inFile ? source.size : (innerSize ?? 0);
    if (size === 0) throw new Error("There are no bytes here to go to.");
    // Only the gutter pads a number with zeros, and it counts in hex.
    const text = typed.trim().replace(/^0[\da-f]{2,}$/i, "0x$&");
    const { value } = await file.call("parse_size", { text, offset: true });
    // The core counts "end-8" from the end of the file.
    const start = /^\s*end/i.test(text) ? value - source.size + size : value;
    if (start < 0 || start >= size) {
      throw new Error(`The last byte here is ${formatCount(size - 1)} (${formatOffset(size - 1)}).`);
    }
    doc.selectBytes({ start, end: start + 1 }, shown);
    focusGrid();
  };
  const copy = async () => {
    const { span } = await currentFocus(doc);
    try {
      if (span) await navigator.clipboard.writeText(spacedHex(await bytesToCopy(file, span)));
    } catch (error) {
      refuse("not-copied", `Not copied: ${messageOf(error)}.`);
    }
  };
  const onGridKey = (event: KeyboardEvent) => {
    if (event.key === "Enter") setEditing(!wantsEditing);
    if (event.key === "Escape") setEditing(false);
    if (isCopyKey(event)) void copy();
  };

  // A large file opens at its end, which has been read already.
  const home = overview.fault?.start ?? (overview.footer && source.size > DEFAULT_TAIL ? source.size - 1 : 0);
  const tabs = [
    { id: "file", title: "File bytes" },
    ...(inner ? [{ id: "inner", title: <span className="clip hex-space">{inner.title}</span> }] : []),
  ];
  const panel = (id: string, hidden: boolean) => ({ ...tabPanelProps("spaces", id), hidden, onKeyDown: onGridKey });
  return (
    <section ref={section} className="view" aria-label="Bytes">
      <div className="toolbar titled">
        <TabStrip
          name="spaces"
          label="Address spaces"
          tabs={tabs}
          current={inFile ? "file" : "inner"}
          onChange={(id) => setShown(id === "inner" && inner ? inner.space : "file")}
        />
        <span className="spacer muted clip hex-hint">{editing && "Type hex digits over the selected byte"}</span>
        <CommitField
          label="Go to offset"
          hideLabel
          className="hex-goto"
          placeholder="Go to 0x1f4, end-8"
          data-shortcut="g"
          onCommit={goTo}
        />
        <IconButton
          icon="edit"
          label="Edit bytes (Enter)"
          aria-pressed={editing}
          disabled={!inFile || source.size === 0}
          onClick={() => {
            setEditing(!editing);
            focusGrid();
          }}
        />
      </div>
      <div className="view" {...panel("file", !inFile)}>
        {source.size === 0 ? (
          <EmptyState title="No bytes">The file is empty.</EmptyState>
        ) : (
          <HexGrid label="Bytes of the file" space="file" size={source.size} home={home} editing={editing} />
        )}
      </div>
      {inner && (
        <div className="view" {...panel("inner", inFile)}>
          {measured.fault && <FaultNotice fault={measured.fault} />}
          {innerSize !== undefined && (
            <HexGrid
              key={inner.space}
              label={inner.title}
              space={inner.space}
              size={innerSize}
              home={0}
              editing={false}
            />
          )}
        </div>
      )}
    </section>
  );
}
