// biome-ignore-all lint/a11y/useSemanticElements: a virtual grid cannot be a table element
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus, and names its active descendant

import type { CSSProperties, ReactNode } from "preact/compat";
import { escaped } from "./format.ts";
import { VirtualList, type VirtualListProps } from "./virtual-list.tsx";

export interface TableColumn<Row> {
  title: string;
  /** In pixels; with `grow`, the least width. */
  width: number;
  grow?: number;
  numeric?: boolean;
  mono?: boolean;
  cell: (row: Row, index: number) => ReactNode;
  /** With `onSort` the title is a button; `sorted` draws its arrow. */
  onSort?: () => void;
  sorted?: "ascending" | "descending";
}

interface Props<Row> extends Omit<VirtualListProps, "role" | "renderRow" | "heading" | "minWidth"> {
  columns: TableColumn<Row>[];
  /** Undefined while the row is on its way. */
  row: (index: number) => Row | undefined;
}

function cellLayout<Row>({ width, grow = 0, numeric }: TableColumn<Row>): CSSProperties {
  return { flex: `${grow} 0 ${width}px`, textAlign: numeric ? "right" : undefined };
}

function Title<Row>({ column: { title, onSort, sorted } }: { column: TableColumn<Row> }) {
  if (!onSort) return title;
  return (
    <button type="button" onClick={onSort}>
      {title}
      {sorted && <span aria-hidden>{sorted === "ascending" ? " ↑" : " ↓"}</span>}
    </button>
  );
}

export function VirtualTable<Row>({ columns, row, ...list }: Props<Row>) {
  const heading = (
    <div role="row" aria-rowindex={1} className="virtual-heading">
      {columns.map((column) => (
        <div key={column.title} role="columnheader" aria-sort={column.sorted} style={cellLayout(column)}>
          <Title column={column} />
        </div>
      ))}
    </div>
  );
  const renderRow: VirtualListProps["renderRow"] = (index, props) => {
    const data = row(index);
    return (
      <div key={index} {...props}>
        {columns.map((column) => {
          const content = data === undefined ? <span className="placeholder" /> : column.cell(data, index);
          return (
            <div
              key={column.title}
              role="gridcell"
              className={column.mono ? "mono" : undefined}
              style={cellLayout(column)}
              title={typeof content === "string" && content.length * 7 > column.width ? content : undefined}
            >
              {typeof content === "string" ? escaped(content) : content}
            </div>
          );
        })}
      </div>
    );
  };
  const minWidth = columns.reduce((sum, column) => sum + column.width, 0);
  return <VirtualList {...list} role="grid" heading={heading} renderRow={renderRow} minWidth={minWidth} />;
}
