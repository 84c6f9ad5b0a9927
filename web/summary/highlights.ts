// What stands out in a file, from its footer alone.
import { lengthOf, type ParquetFile } from "../../lib/index.ts";
import { COLUMNS_TRIED, exampleLookup, skipsMuch } from "../query/example-lookup.ts";
import type { WorkOptions } from "../state/queries.ts";
import { hasVeryManyChunks } from "../state/store.ts";
import type { ParamChanges } from "../state/url-schema.ts";
import { formatBytes, formatCount, formatPercent, plural } from "../ui/format.ts";
import { code, type Prose, prose } from "../ui/prose.tsx";

export interface Highlight {
  text: Prose;
  link: string;
  place: ParamChanges;
}

type Finder = (file: ParquetFile, options: WorkOptions) => Promise<Highlight | null>;

/** Below this, a file's layout costs nobody anything. */
const LARGE_ENOUGH = 1_000_000;
const MAX_SHOWN = 2;
const MAX_COLUMNS_COMPARED = 500;

const largeFooter: Finder = async ({ overview: { footer, size, columns, row_groups } }) => {
  const bytes = footer ? lengthOf(footer) : 0;
  if (bytes < LARGE_ENOUGH && (bytes < 65_536 || bytes < size / 10)) return null;
  return {
    text: prose`The footer takes ${formatBytes(bytes)}, ${formatPercent(bytes, size)} of the file, and describes
      ${plural(columns * row_groups, "column chunk")}. A query fetches it before any row.`,
    link: "See what that costs",
    place: { tab: "timeline", footer_only: true },
  };
};

const largestColumn: Finder = async (file, options) => {
  const { size, columns: count } = file.overview;
  if (hasVeryManyChunks(file.overview) || count > MAX_COLUMNS_COMPARED) return null;
  const { columns } = await file.call("columns", { from: 0, count }, options);
  const [largest] = columns.toSorted((a, b) => b.stored_bytes - a.stored_bytes);
  if (!largest || largest.stored_bytes < size * Math.max(0.2, 1.3 / count)) return null;
  const { name, stored_bytes: bytes, codecs } = largest;
  const isUncompressed = String(codecs) === "UNCOMPRESSED" && bytes >= LARGE_ENOUGH;
  return {
    text: prose`The column ${code(name)} alone takes ${formatPercent(bytes, size)} of the file
      (${formatBytes(bytes)})${isUncompressed ? ", and is not compressed" : ""}.`,
    link: "See where the bytes went",
    place: { tab: "sizes", column: largest.index },
  };
};

const oneRowGroup: Finder = async (file, options) => {
  const { row_groups, columns, num_rows, size } = file.overview;
  if (row_groups !== 1 || size < 10 * LARGE_ENOUGH || columns > COLUMNS_TRIED) return null;
  const listed = await file.call("columns", { from: 0, count: columns }, options);
  if (listed.columns.some(({ page_index }) => page_index)) return null;
  return {
    text: prose`All ${plural(num_rows, "row")} are in one row group, with no page index. So bounds can rule out the whole
      file, but no part of it.`,
    link: "See what a query fetches",
    place: { tab: "timeline" },
  };
};

const skipping: Finder = async (file, options) => {
  const { row_groups, columns } = file.overview;
  const lookup = row_groups > 1 && !hasVeryManyChunks(file.overview) ? await exampleLookup(file, options) : null;
  if (!lookup) return null;
  const { where, kept, total } = lookup;
  const tried = columns > COLUMNS_TRIED ? `the first ${COLUMNS_TRIED} columns` : "the columns";
  return {
    text: skipsMuch(lookup)
      ? prose`For ${code(where)}, bounds rule out ${formatCount(total - kept)} of the ${plural(total, "row group")}.`
      : prose`Bounds rule out little for the lookups tried on ${tried}. The best, ${code(where)}, still leaves
          ${formatCount(kept)} of the ${plural(total, "row group")}.`,
    link: "See what a reader can skip",
    place: { tab: "pruning", where },
  };
};

export async function findHighlights(file: ParquetFile, options: WorkOptions): Promise<Highlight[]> {
  const found: Highlight[] = [];
  for (const find of [largeFooter, oneRowGroup, skipping, largestColumn]) {
    const highlight = found.length < MAX_SHOWN && (await find(file, options));
    if (highlight) found.push(highlight);
  }
  return found;
}
