import { lengthOf, type Span } from "../../lib/index.ts";
import { setParams } from "../state/fragment.ts";
import { formatBytes, formatCount, formatPercent, plural } from "../ui/format.ts";
import { code, prose } from "../ui/prose.tsx";
import { firstColumns, type Tour } from "./step.ts";

const total = (spans: Span[]) => spans.reduce((sum, span) => sum + lengthOf(span), 0);

export const tour: Tour = async (file, options) => {
  const { size, num_rows, row_groups } = file.overview;
  const columns = await firstColumns(file, options);
  // A dictionary makes a column small only where its values repeat, and a large second column shows in the cost.
  const smallestFirst = columns.toSorted((a, b) => a.stored_bytes - b.stored_bytes);
  const column =
    smallestFirst.find(({ encodings }) => encodings.some((name) => name.includes("DICTIONARY"))) ?? columns[0];
  const other = smallestFirst.findLast(({ field }) => field !== column?.field);
  if (!column || !other) return "This tour needs two columns that are not parts of one field.";
  const row = Math.min(3, num_rows - 1);
  const { spans } = await file.call("row_places", { row }, options);
  const cell = await file.call("locate_cell", { row, field: column.field, limit: 1 }, options);
  const index = cell.spans.find(({ role }) => role === "dictionary_index");
  const bytesFor = async (names: string, work = options) =>
    (await file.call("scan", { columns: names, preset: "suffix" }, work)).bytes;
  const alone = await bytesFor(column.name);
  const both = `${column.name}, ${other.name}`;

  return [
    {
      text: prose`We think of a table as rows, but Parquet does not store them. Row ${formatCount(row)} is scattered over
        ${plural(spans.length, "page")}, which are marked on the map at the top. To show it, a reader decodes all of those,
        which take ${formatBytes(total(spans))}, and any dictionary pages that they use.`,
      place: { tab: "rows", row },
    },
    {
      text: prose`A column's values lie together. Those of ${code(column.name)} are in ${plural(row_groups, "column chunk")}${row_groups > 1 ? ", one in each row group," : ""}
        and take ${formatPercent(column.stored_bytes, size)} of the file.`,
      place: { tab: "rows", column: column.index },
    },
    {
      text: index
        ? prose`A column's values often repeat, which a writer can use. This cell's value is stored once for its chunk, in
          the dictionary page, and the row itself has only a dictionary index. The inspector shows the very bits.`
        : prose`A column's values have one type, so they can be encoded together. The inspector shows which bytes hold this one cell.`,
      place: { tab: "rows", row, field: column.field },
    },
    {
      text: prose`A query for ${code(column.name)} alone fetches the footer and that column: ${formatBytes(alone)} of
        ${formatBytes(size)}. Each bar is a request, and the bytes that are never fetched are dim.`,
      place: { tab: "timeline", columns: column.name, strategy: "suffix" },
      task: {
        ask: prose`Ask for more: add ${code(`, ${other.name}`)} to Columns, and press Enter.`,
        perform: () => setParams({ columns: both }, "push"),
        async outcome(_, { columns: names }, work) {
          if (names === column.name) return null;
          return prose`That fetches ${formatBytes(await bytesFor(names, work))}. A query pays only for the columns that it names.`;
        },
      },
    },
  ];
};
