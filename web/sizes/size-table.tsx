import { type KeyboardEvent, useMemo, useState } from "preact/compat";
import { bitsPerValue, formatBits, formatRatio } from "../../lib/index.ts";
import type { HistoryMode } from "../state/fragment.ts";
import { ColumnName } from "../ui/column-name.tsx";
import { Swatch } from "../ui/feedback.tsx";
import { formatBytes, formatPercent } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { type TableColumn, VirtualTable } from "../ui/virtual-table.tsx";
import { ancestry, type SizeNode } from "./size-tree.ts";

interface Props {
  top: SizeNode;
  fileSize: number;
  selected: SizeNode | null;
  onSelect: (node: SizeNode, mode: HistoryMode) => void;
  onZoom: (node: SizeNode) => void;
}

const bitsOf = ({ stored, values }: SizeNode) => (stored === null ? null : bitsPerValue(stored, values));
const optionalBytes = (bytes: number | null) => (bytes === null ? "" : formatBytes(bytes));

const figures = {
  Stored: (node: SizeNode) => node.stored,
  "Uncompr.": (node: SizeNode) => node.uncompressed,
  Ratio: ({ stored, uncompressed }: SizeNode) => stored && uncompressed && uncompressed / stored,
  "Bits/value": bitsOf,
};
type SortKey = keyof typeof figures | "Name";

const collator = new Intl.Collator(undefined, { numeric: true });

function sorted(nodes: SizeNode[], key: SortKey, ascending: boolean): SizeNode[] {
  const compare = (a: SizeNode, b: SizeNode) =>
    key === "Name" ? collator.compare(a.name, b.name) : (figures[key](a) ?? 0) - (figures[key](b) ?? 0);
  return nodes.toSorted((a, b) => (ascending ? compare(a, b) : compare(b, a)));
}

function Name({ node, indent, open }: { node: SizeNode; indent: number; open: boolean }) {
  const { column, name, category } = node;
  const title = column && !category ? `${name}: ${column.type}, ${column.codecs}, ${column.encodings}` : name;
  return (
    <span className={category ? "sizes-name" : "sizes-name owner"} style={{ paddingLeft: 12 * indent }}>
      {category ? <Swatch category={category} /> : <Icon name={open ? "down" : "right"} />}
      <ColumnName name={name} title={title} />
    </span>
  );
}

/** What lies in `top`. The selected field or column opens to show what it holds. */
export function SizeTable({ top, fileSize, selected, onSelect, onZoom }: Props) {
  const [sort, setSort] = useState<{ key: SortKey; ascending: boolean }>({ key: "Stored", ascending: false });
  const opened = useMemo(() => (selected ? ancestry(selected) : []), [selected]);
  const children = useMemo(() => sorted(top.children, sort.key, sort.ascending), [top, sort]);
  const rows = useMemo(() => {
    const unfold = (node: SizeNode): SizeNode[] =>
      node.category || opened.includes(node)
        ? [node, ...sorted(node.children, sort.key, sort.ascending).flatMap(unfold)]
        : [node];
    return children.flatMap(unfold);
  }, [children, opened, sort]);

  const sortable = (key: SortKey, width: number, cell: TableColumn<SizeNode>["cell"]): TableColumn<SizeNode> => ({
    title: key,
    width,
    cell,
    numeric: key !== "Name",
    sorted: sort.key === key ? (sort.ascending ? "ascending" : "descending") : undefined,
    onSort: () => setSort({ key, ascending: sort.key === key ? !sort.ascending : key === "Name" }),
  });
  const name = (node: SizeNode) => (
    <Name node={node} indent={ancestry(node).length - ancestry(top).length - 1} open={opened.includes(node)} />
  );
  const share = ({ stored }: SizeNode) => (stored === null ? "" : formatPercent(stored, fileSize));
  const columns = [
    { ...sortable("Name", 140, name), grow: 1 },
    sortable("Stored", 74, (node) => optionalBytes(node.stored)),
    { title: "Of file", width: 72, numeric: true, cell: share },
    sortable("Uncompr.", 84, (node) => optionalBytes(node.uncompressed)),
    sortable("Ratio", 56, (node) => formatRatio(node.stored ?? 0, node.uncompressed)),
    sortable("Bits/value", 84, (node) => formatBits(bitsOf(node))),
  ];
  const onKeyDown = ({ key, target, currentTarget }: KeyboardEvent) => {
    if (target !== currentTarget) return;
    if (key === "Enter" && selected?.children.length) onZoom(selected);
    if (key === "Backspace" && top.parent) onZoom(top.parent);
  };
  const active = selected ? rows.indexOf(selected) : -1;
  return (
    <VirtualTable
      label="Sizes"
      columns={columns}
      count={rows.length}
      row={(index) => rows[index]}
      active={active < 0 ? null : active}
      onActivate={(index, mode) => rows[index] && onSelect(rows[index], mode)}
      onKeyDown={onKeyDown}
    />
  );
}
