// biome-ignore-all lint/a11y/useSemanticElements: a virtual grid cannot be a table element
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus, and names its active descendant
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid handles the keys

import { type KeyboardEvent, type MouseEvent, useLayoutEffect, useMemo, useRef, useState } from "preact/compat";
import type { Cell, Field } from "../../lib/index.ts";
import { useDocument, useDocumentState, useFocus } from "../state/document.ts";
import type { HistoryMode } from "../state/fragment.ts";
import { useQuery } from "../state/queries.ts";
import { needsKey } from "../state/store.ts";
import { Button } from "../ui/controls.tsx";
import { FaultNotice, ProgressBar } from "../ui/feedback.tsx";
import { escaped, formatCount } from "../ui/format.ts";
import { clamp } from "../ui/numbers.ts";
import { spanAt } from "../ui/span-search.ts";
import { useSettled } from "../ui/use-settled.ts";
import { useSize } from "../ui/use-size.ts";
import { useWindow } from "../ui/use-window.ts";
import { type RowProps, VirtualList } from "../ui/virtual-list.tsx";
import { type PlacedField, placeFields, shortType, type TextLengths, withLongerTexts } from "./field-layout.ts";
import { useMeanings } from "./use-meanings.ts";

const scrollbarRoom = 16;

function CellText({ cell }: { cell: Cell | undefined }) {
  if (cell === undefined) return <span className="placeholder" />;
  if (cell === null) return <i className="muted">null</i>;
  if (typeof cell === "string") return escaped(cell);
  const { kind, code, message } = cell.fault;
  if (code === "unplaced-rows") {
    return (
      <span className="badge warning" title={message}>
        position lost
      </span>
    );
  }
  return (
    <span className={kind === "damaged" ? "badge error" : "badge warning"} title={message}>
      {kind === "damaged" ? "damaged" : needsKey(cell.fault) ? "needs a key" : "unreadable"}
    </span>
  );
}

/** The selected cell or row, or the cell that the selected bytes belong to. */
function useCurrentCell(): { row: number | null; field: number | null } {
  const selected = useDocumentState(({ selection }) => (selection && "row" in selection ? selection : null));
  const row = useFocus((focus) => focus.explanation?.cell?.row ?? null);
  const field = useFocus((focus) => focus.explanation?.cell?.field ?? null);
  return selected ? { field: null, ...selected } : { row, field };
}

/** Draws, and has decoded, only the rows and fields on screen. */
export function RowsGrid({ fields, visible }: { fields: Field[]; visible: boolean }) {
  const { source, overview, select } = useDocument();
  const frame = useRef<HTMLDivElement>(null);
  const { width } = useSize(frame);
  const [left, setLeft] = useState(0);
  const [lengths, setLengths] = useState<TextLengths>(new Map());
  const gutter = Math.max(48, formatCount(overview.num_rows).length * 8 + 16);
  const room = width - gutter - scrollbarRoom;
  const placed = useMemo(() => placeFields(fields, lengths, room), [fields, lengths, room]);
  const firstShown = spanAt(placed, left)?.index ?? 0;
  const shown = placed.slice(firstShown, (spanAt(placed, left + width - gutter)?.index ?? placed.length) + 1);

  const [window, onRange] = useWindow();
  const requested = { ...window, fields: shown.map(({ index }) => index) };
  const query = useQuery("cells", useSettled(visible && width > 0 ? requested : null, source.remote));
  const { params } = query;
  const { data, meanings } = useMeanings(fields, query.data, params?.fields);
  useLayoutEffect(() => {
    if (data && params) setLengths((old) => withLongerTexts(old, params.fields, data.rows));
  }, [data, params]);
  const cellAt = (row: number, field: number) =>
    params && data?.rows[row - params.from]?.[params.fields.indexOf(field)];

  const current = useCurrentCell();
  const { start: fieldStart, end: fieldEnd } = placed[current.field ?? -1] ?? {};
  useLayoutEffect(() => {
    const viewport = frame.current?.querySelector(".virtual-viewport");
    if (!viewport || fieldStart === undefined || fieldEnd === undefined || !visible) return;
    const rightmost = Math.min(fieldStart, fieldEnd + gutter - viewport.clientWidth);
    viewport.scrollLeft = clamp(viewport.scrollLeft, rightmost, fieldStart);
  }, [fieldStart, fieldEnd, gutter, visible]);

  const selectAt = (row: number, field: number | null, mode: HistoryMode) =>
    select(field === null || field < 0 ? { kind: "row", row } : { kind: "cell", row, field }, mode);
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    selectAt(current.row ?? 0, clamp((current.field ?? -1) + step, -1, fields.length - 1), "replace");
  };
  const layout = (field: PlacedField) => ({
    "aria-colindex": field.index + 2,
    className: field.numeric ? "rows-cell numeric" : "rows-cell",
    style: { width: field.end - field.start, marginLeft: field.index === firstShown ? field.start : 0 },
  });

  const heading = (
    <div role="row" aria-rowindex={1} className="virtual-heading">
      <div role="columnheader" aria-colindex={1} className="rows-number" style={{ width: gutter }}>
        Row
      </div>
      {shown.map((field) => (
        <div
          key={field.index}
          role="columnheader"
          title={`${field.name}: ${field.type}`}
          onClick={() => select({ kind: "column", column: field.first_column })}
          {...layout(field)}
        >
          <strong>{escaped(field.name) || "“”"}</strong> {meanings?.[field.index]?.type ?? shortType(field)}
        </div>
      ))}
    </div>
  );
  const renderRow = (row: number, { id, ...props }: RowProps) => {
    const onClick = ({ target }: MouseEvent) => {
      const column = (target as Element).closest("[aria-colindex]")?.getAttribute("aria-colindex");
      selectAt(row, column ? Number(column) - 2 : null, "push");
    };
    const isCurrent = (field: number | null) => row === current.row && field === current.field;
    return (
      <div
        key={row}
        {...props}
        role="row"
        id={shown.some(({ index }) => isCurrent(index)) ? undefined : id}
        onClick={onClick}
      >
        <div role="rowheader" aria-colindex={1} className="rows-number" style={{ width: gutter }}>
          {formatCount(row)}
        </div>
        {shown.map((field) => (
          <div
            key={field.index}
            role="gridcell"
            id={isCurrent(field.index) ? id : undefined}
            aria-selected={isCurrent(field.index)}
            {...layout(field)}
          >
            <CellText cell={cellAt(row, field.index)} />
          </div>
        ))}
      </div>
    );
  };

  return (
    <div ref={frame} className="view rows" onScrollCapture={({ target }) => setLeft((target as Element).scrollLeft)}>
      {query.fault && <FaultNotice fault={query.fault} actions={<Button onClick={query.reload}>Try again</Button>} />}
      <VirtualList
        label="Rows"
        role="grid"
        count={overview.num_rows}
        active={current.row}
        onActivate={(row, mode) => selectAt(row, current.field, mode)}
        onKeyDown={onKeyDown}
        onRange={onRange}
        heading={heading}
        renderRow={renderRow}
        minWidth={gutter + (placed.at(-1)?.end ?? 0)}
      />
      {query.loading && <ProgressBar label="Decoding" progress={query.progress} onCancel={query.cancel} />}
    </div>
  );
}
