// biome-ignore-all lint/a11y/useSemanticElements: a virtual grid cannot be a table element
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus, and names its active descendant
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid handles the keys

import { type KeyboardEvent, type MouseEvent, useLayoutEffect, useMemo, useRef, useState } from "preact/compat";
import type { Field } from "../../lib/index.ts";
import { useDocument, useDocumentState, useFocus } from "../state/document.ts";
import { type HistoryMode, useParam } from "../state/fragment.ts";
import { useApp } from "../state/store.ts";
import { Button } from "../ui/controls.tsx";
import { EmptyState, FaultNotice, Loading, ProgressBar } from "../ui/feedback.tsx";
import { escaped, formatCount, plural } from "../ui/format.ts";
import { isCopyKey } from "../ui/keys.ts";
import { clamp } from "../ui/numbers.ts";
import { spanAt } from "../ui/span-search.ts";
import { useSize } from "../ui/use-size.ts";
import { type RowProps, VirtualList } from "../ui/virtual-list.tsx";
import { copyCell } from "../values/copy-cell.ts";
import { CellText, isPlainBinary } from "./cell-text.tsx";
import { type PlacedField, placeFields, shortType, type TextLengths, withLongerTexts } from "./field-layout.ts";
import { useMeanings } from "./use-meanings.ts";
import { useRows } from "./use-rows.ts";

const scrollbarRoom = 16;

/** The selected cell or row, or the cell that the selected bytes belong to. */
function useCurrentCell(): { row: number | null; field: number | null } {
  const selected = useDocumentState(({ selection }) => (selection && "row" in selection ? selection : null));
  const row = useFocus((focus) => focus.explanation?.cell?.row ?? null);
  const field = useFocus((focus) => focus.explanation?.cell?.field ?? null);
  return selected ? { field: null, ...selected } : { row, field };
}

/** Draws, and has decoded, only the rows and fields on screen. */
export function RowsGrid({ fields, visible }: { fields: Field[]; visible: boolean }) {
  const { file, overview, select } = useDocument();
  const [where] = useParam("where");
  const [binary] = useParam("binary");
  const frame = useRef<HTMLDivElement>(null);
  const { width } = useSize(frame);
  const [left, setLeft] = useState(0);
  const [lengths, setLengths] = useState<TextLengths>(new Map());
  const gutter = Math.max(48, formatCount(overview.num_rows).length * 8 + 16);
  const room = width - gutter - scrollbarRoom;
  const placed = useMemo(() => placeFields(fields, lengths, room), [fields, lengths, room]);
  const firstShown = spanAt(placed, left)?.position ?? 0;
  const shown = placed.slice(firstShown, (spanAt(placed, left + width - gutter)?.position ?? placed.length) + 1);

  const { query, count, rowAt, lineOf, onRange, findMore, ...read } = useRows(fields, shown, visible && width > 0);
  const { block, meanings } = useMeanings(fields, read.block);
  useLayoutEffect(() => {
    if (block) setLengths((old) => withLongerTexts(old, block.fields, block.cells));
  }, [block]);
  const cellAt = (line: number, field: number) => block?.cells[line - block.from]?.[block.fields.indexOf(field)];

  const current = useCurrentCell();
  const currentField = placed.find(({ index }) => index === current.field);
  const { start: fieldStart, end: fieldEnd, position = -1 } = currentField ?? {};
  useLayoutEffect(() => {
    const viewport = frame.current?.querySelector(".virtual-viewport");
    if (!viewport || fieldStart === undefined || fieldEnd === undefined || !visible) return;
    const rightmost = Math.min(fieldStart, fieldEnd + gutter - viewport.clientWidth);
    viewport.scrollLeft = clamp(viewport.scrollLeft, rightmost, fieldStart);
  }, [fieldStart, fieldEnd, gutter, visible]);

  const selectAt = (row: number, at: number, mode: HistoryMode) => {
    const field = fields[at]?.index;
    select(field === undefined ? { kind: "row", row } : { kind: "cell", row, field }, mode);
  };
  const openCell = () => {
    if (current.row === null || !currentField) return;
    selectAt(current.row, position, "replace");
    useApp.setState({ dialog: "cell" });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (isCopyKey(event) && current.row !== null && currentField) void copyCell(file, current.row, currentField.index);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    if (step) selectAt(current.row ?? rowAt(0), clamp(position + step, -1, fields.length - 1), "replace");
    else openCell();
  };
  const layout = (field: PlacedField) => ({
    "aria-colindex": field.position + 2,
    className: field.numeric ? "rows-cell numeric" : "rows-cell",
    style: { width: field.end - field.start, marginLeft: field.position === firstShown ? field.start : 0 },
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
          <strong>{escaped(field.name) || "“”"}</strong> {meanings?.[field.position]?.type ?? shortType(field)}
        </div>
      ))}
    </div>
  );
  const renderRow = (line: number, { id, ...props }: RowProps) => {
    const row = rowAt(line);
    const onClick = ({ target }: MouseEvent) => {
      const column = (target as Element).closest("[aria-colindex]")?.getAttribute("aria-colindex");
      selectAt(row, column ? Number(column) - 2 : -1, "push");
    };
    const isCurrent = (field: number | null) => row === current.row && field === current.field;
    return (
      <div
        key={row}
        {...props}
        role="row"
        id={shown.some(({ index }) => isCurrent(index)) ? undefined : id}
        onClick={onClick}
        onDblClick={openCell}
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
            <CellText cell={cellAt(line, field.index)} binary={isPlainBinary(field) ? (binary ?? "hex") : undefined} />
          </div>
        ))}
      </div>
    );
  };

  const fault = query.fault ?? query.faults?.[0];
  const among = fault ? ", among those that could be read" : "";
  const found = findMore ? `The first ${plural(count, "matching row")}` : plural(count, "matching row");
  return (
    <div ref={frame} className="view rows" onScrollCapture={({ target }) => setLeft((target as Element).scrollLeft)}>
      {fault && (
        <FaultNotice fault={fault} actions={query.fault && <Button onClick={query.reload}>Try again</Button>} />
      )}
      {count > 0 && (
        <VirtualList
          label="Rows"
          role="grid"
          count={count}
          active={lineOf(current.row)}
          onActivate={(line, mode) => selectAt(rowAt(line), position, mode)}
          onKeyDown={onKeyDown}
          onRange={onRange}
          heading={heading}
          renderRow={renderRow}
          minWidth={gutter + (placed.at(-1)?.end ?? 0)}
        />
      )}
      {count === 0 && query.loading && <Loading what="Finding the rows" progress={query.progress} />}
      {count === 0 && !query.loading && !query.fault && (
        <EmptyState title={block ? `No row matches${among}` : "The search was cancelled"}>
          {!block && <Button onClick={query.reload}>Search again</Button>}
        </EmptyState>
      )}
      {count > 0 && (
        <p className="rows-foot muted">
          <span role="status">
            {where ? found + among : plural(count, "row")}
            {current.row !== null &&
              lineOf(current.row) === null &&
              `. Row ${formatCount(current.row)} is not among them`}
          </span>
          {findMore && (
            <Button variant="link" onClick={findMore}>
              Show more
            </Button>
          )}
          <span className="clip spacer">Click a cell for its bits, and press Enter for its whole value.</span>
        </p>
      )}
      {query.loading && <ProgressBar label="Decoding" progress={query.progress} onCancel={query.cancel} />}
    </div>
  );
}
