import type { PageDetail, ResultOf, Totals } from "../../lib/index.ts";
import { Badge, Swatch } from "../ui/feedback.tsx";
import { formatBytes, formatCount, formatOffset, formatRange } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import type { TableColumn } from "../ui/virtual-table.tsx";

type Chunk = ResultOf<"chunks">["chunks"][number];

const optionalCount = (count: number | null) => (count === null ? "" : formatCount(count));

type Measured = Pick<Totals, "stored_bytes" | "uncompressed_bytes" | "nulls" | "min" | "max"> &
  Partial<Pick<Totals, "why_bounds_unreliable" | "why_nulls_unreliable" | "encrypted" | "codecs">>;

/** Without its key, a chunk's metadata may be unreadable. It then names no codec, and its sizes are not known. */
export const isSizeUnknown = ({ encrypted, codecs }: Measured) => encrypted === true && codecs?.length === 0;

const size = (row: Measured, bytes: number) =>
  isSizeUnknown(row) ? <span className="muted">unknown</span> : formatBytes(bytes);

function unreliable(value: string | null, reason?: string) {
  if (!reason) return value;
  const warning = `Not to be trusted: ${reason}`;
  return (
    <span className="columns-unreliable" title={warning}>
      <span role="img" aria-label={warning}>
        <Icon name="warning" />
      </span>
      {value ?? "untrusted"}
    </span>
  );
}

export const sizes: TableColumn<Measured>[] = [
  { title: "Stored", width: 76, numeric: true, cell: (row) => size(row, row.stored_bytes) },
  { title: "Uncompr.", width: 78, numeric: true, cell: (row) => size(row, row.uncompressed_bytes) },
];

export const nulls: TableColumn<Measured> = {
  title: "Nulls",
  width: 72,
  numeric: true,
  cell: (row) => unreliable(optionalCount(row.nulls), row.why_nulls_unreliable),
};

export const bounds: TableColumn<Measured>[] = [
  { title: "Min", width: 110, grow: 4, cell: (row) => unreliable(row.min, row.why_bounds_unreliable) },
  { title: "Max", width: 110, grow: 4, cell: (row) => unreliable(row.max, row.why_bounds_unreliable) },
];

export const storage: TableColumn<Totals>[] = [
  { title: "Codec", width: 82, cell: (row) => row.codecs.join(", ").replace("UNCOMPRESSED", "none") },
  { title: "Encodings", width: 200, grow: 1, cell: (row) => row.encodings.join(", ") },
  {
    title: "Extras",
    width: 116,
    cell: (row) => (
      <>
        {row.encrypted && <Badge severity="warning">encrypted</Badge>} {row.page_index && <Badge>index</Badge>}{" "}
        {row.bloom_filter && <Badge>Bloom</Badge>}
      </>
    ),
  },
];

/** Wide enough for a range among this many rows. */
const rangeWidth = (rows: number) => Math.max(56, 32 + 16 * formatCount(rows).length);

export const chunkColumns = (fileRows: number): TableColumn<Chunk>[] => [
  { title: "Group", width: 56, numeric: true, cell: (chunk) => formatCount(chunk.row_group) },
  {
    title: "Rows",
    width: rangeWidth(fileRows),
    grow: 1,
    numeric: true,
    cell: (chunk) => formatRange(chunk.first_row, chunk.rows),
  },
  ...bounds,
  nulls,
  ...sizes,
  ...storage,
];

function PageType({ page }: { page: PageDetail }) {
  const category = page.fault ? "damaged" : page.type === "DICTIONARY_PAGE" ? "dictionary" : "data";
  const name = page.type.toLowerCase().replace("_page", "").replace("_", " ");
  return (
    <span title={page.fault?.message}>
      <Swatch category={category} /> {name}
    </span>
  );
}

function PageState({ page: { crc, fault } }: { page: PageDetail }) {
  if (crc === "mismatch") return <Badge severity="error">bad CRC</Badge>;
  if (fault) return <Badge severity={fault.kind === "damaged" ? "error" : "warning"}>{fault.kind}</Badge>;
  return crc && <Badge severity="good">CRC ok</Badge>;
}

export const pageColumns = (fileRows: number): TableColumn<PageDetail>[] => [
  { title: "Page", width: 96, cell: (page) => <PageType page={page} /> },
  {
    title: "Rows",
    width: rangeWidth(fileRows),
    grow: 2,
    numeric: true,
    cell: ({ first_row, rows }) => (first_row === null || rows === null ? "" : formatRange(first_row, rows)),
  },
  ...bounds,
  nulls,
  { title: "Check", width: 80, cell: (page) => <PageState page={page} /> },
  { title: "Values", width: 72, numeric: true, cell: (page) => optionalCount(page.num_values) },
  { title: "Encoding", width: 134, cell: (page) => page.encoding },
  ...sizes,
  { title: "Offset", width: 98, mono: true, numeric: true, cell: (page) => formatOffset(page.start) },
];
