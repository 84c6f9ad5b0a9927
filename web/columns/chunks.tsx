import { useEffect } from "preact/compat";
import { useDocument, useFocus } from "../state/document.ts";
import { type HistoryMode, setParams, useParam } from "../state/fragment.ts";
import { useQuery } from "../state/queries.ts";
import { Button } from "../ui/controls.tsx";
import { EmptyState, FaultNotice, ProgressBar } from "../ui/feedback.tsx";
import { focusSoon } from "../ui/focus-soon.ts";
import { escaped, formatCount, plural } from "../ui/format.ts";
import { Split } from "../ui/split.tsx";
import { useSettled } from "../ui/use-settled.ts";
import { useWindow } from "../ui/use-window.ts";
import { VirtualTable } from "../ui/virtual-table.tsx";
import { BoundingBoxes } from "./bounding-boxes.tsx";
import { chunkColumns, pageColumns } from "./table-columns.tsx";

export const focusColumns = () => focusSoon('[role="grid"][aria-label="Columns"]');

function backToColumns(): void {
  setParams({ chunks: undefined, group: undefined }, "push");
  focusColumns();
}

function Pages({ column, group, visible }: { column: number; group: number; visible: boolean }) {
  const { source, overview, selectNode } = useDocument();
  const [window, onRange] = useWindow(16);
  const params = useSettled(visible ? { row_group: group, column, ...window } : null, source.remote);
  const query = useQuery("page_table", params);
  const { data, fault } = query;
  const from = query.params?.from ?? 0;
  // A chunk's children in the structure are its pages, in the order of this table.
  const selected = useFocus(({ nodes }) => {
    const chunk = nodes.findIndex(({ path }) => path === `row_group/${group}/column/${column}`);
    return (chunk >= 0 ? nodes[chunk + 1]?.index : undefined) ?? null;
  });
  const found = data ? data.total + (data.complete ? 0 : 1) : 0;
  const page = (index: number) => data?.pages[index - from];
  return (
    <div className="view">
      <div className="toolbar">
        <h3>Row group {formatCount(group)}</h3>
        <span className="muted spacer">
          {data && `${data.complete ? "" : "at least "}${plural(data.total, "page")}`}
        </span>
        {query.loading && <ProgressBar label="Reading pages" progress={query.progress} onCancel={query.cancel} />}
        {!query.loading && !data && params && <Button onClick={query.reload}>Read the pages</Button>}
      </div>
      {fault && <FaultNotice fault={fault} />}
      <VirtualTable
        label="Pages"
        columns={pageColumns(overview.num_rows)}
        count={data?.complete === false ? Math.max(found, (selected ?? 0) + 1) : found}
        row={page}
        active={selected}
        onActivate={(index, mode) => {
          const path = page(index)?.path;
          if (path) selectNode(path, mode);
        }}
        onRange={onRange}
      />
    </div>
  );
}

/** One column's chunks, beside the pages of one of them. It follows the selection from chunk to chunk. */
export function Chunks({ column, visible }: { column: number; visible: boolean }) {
  const doc = useDocument();
  const { source, overview } = doc;
  const [asked] = useParam("group");
  const usual = source.remote || overview.row_groups === 0 ? null : 0;
  const group = asked !== undefined && asked < overview.row_groups ? asked : usual;
  const [window, onRange] = useWindow();
  const about = useQuery("columns", { from: column, count: 1 }).data?.columns[0];
  const { data, params, fault } = useQuery("chunks", visible ? { column, ...window } : null);
  const geometry = useQuery("bounding_boxes", { column }).data;
  const chunk = (index: number) => data?.chunks[index - (params?.from ?? 0)];

  useEffect(() => {
    if (!visible) return;
    return doc.watch("focus", ({ explanation }) => {
      if (explanation?.chunk) setParams({ chunks: explanation.chunk.column, group: explanation.chunk.row_group });
    });
  }, [doc, visible]);

  const choose = (row_group: number, path: string | null | undefined, mode: HistoryMode) =>
    doc.select(path ? { kind: "node", path } : doc.state.selection, mode, { group: row_group });
  const pages =
    group === null ? (
      <div className="view">
        <EmptyState title="Choose a chunk">Its pages are listed here.</EmptyState>
      </div>
    ) : (
      <Pages key={`${column} ${group}`} column={column} group={group} visible={visible} />
    );

  return (
    <div className="columns-chunks" data-plot={geometry?.crs != null}>
      <Split label="Size of the chunks" first="44%">
        <div className="view">
          <div className="toolbar columns-heading">
            <Button variant="quiet" icon="left" onClick={backToColumns}>
              Columns
            </Button>
            <h3 className="clip">{about && escaped(about.name)}</h3>
            <span className="muted clip">{data && plural(data.total, "chunk")}</span>
          </div>
          {fault && <FaultNotice fault={fault} />}
          {about && about.max_repetition_level > 0 && (
            <p className="columns-remark muted">
              For a list, a page's nulls count empty and null lists too. A chunk's nulls are as its writer counted them,
              and some writers leave those out.
            </p>
          )}
          <VirtualTable
            label="Chunks"
            columns={chunkColumns(overview.num_rows)}
            count={data?.total ?? 0}
            row={chunk}
            active={group}
            onKeyDown={({ key }) => key === "Backspace" && backToColumns()}
            onActivate={(index, mode) => choose(index, chunk(index)?.path, mode)}
            onRange={onRange}
          />
        </div>
        {geometry?.crs == null ? (
          pages
        ) : (
          <Split label="Size of the plot" first="42%">
            <BoundingBoxes
              crs={geometry.crs}
              boxes={geometry.boxes}
              current={group}
              onChoose={(box) => choose(box.row_group, box.path, "push")}
            />
            {pages}
          </Split>
        )}
      </Split>
    </div>
  );
}
