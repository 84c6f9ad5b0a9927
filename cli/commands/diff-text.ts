import type { Comparison, Pairing, SizeChange } from "../../lib/node/index.ts";
import {
  causeText,
  differs,
  formatBytes,
  formatDelta,
  formatPercent,
  groupByChange,
  hasDifferences,
  LAYOUT_ONLY,
  plural,
} from "../../lib/node/index.ts";
import { print } from "../terminal/output.ts";
import { printTable, type TableCell, type TableColumn } from "../terminal/table.ts";
import { paint, safe } from "../terminal/text.ts";

const MAX_ROWS = 20;

const SIZE_COLUMNS: TableColumn[] = [
  { title: "column, part" },
  { title: "A", align: "right" },
  { title: "B", align: "right" },
  { title: "change", align: "right" },
  { title: "cause", narrow: "wrap" },
];

function sizeRows(size: SizeChange): TableCell[][] {
  const { column, a, b, delta, cause, parts } = size;
  const name: TableCell = column === null ? `file: ${parts[0]?.label}` : { text: column, style: "cyan" };
  const change: TableCell = { text: formatDelta(delta), style: delta > 0 ? "yellow" : "green" };
  const details = (column === null ? [] : parts).map((part) =>
    [`  ${part.label}`, formatBytes(part.a), formatBytes(part.b), formatDelta(part.delta)].map(
      (text): TableCell => ({ text, style: "dim" }),
    ),
  );
  return [
    [name, formatBytes(a), formatBytes(b), change, cause ? causeText(size) : { text: causeText(size), style: "dim" }],
    ...details,
  ];
}

async function printSizes(sizes: SizeChange[], shown: number): Promise<void> {
  if (sizes.length === 0) return;
  const rest = sizes.slice(shown);
  const restDelta = rest.reduce((sum, { delta }) => sum + delta, 0);
  const others = rest.length > 0 ? [[`${plural(rest.length, "other")} (--all)`, "", "", formatDelta(restDelta)]] : [];
  await print("");
  await printTable(SIZE_COLUMNS, [...sizes.slice(0, shown).flatMap(sizeRows), ...others]);
}

async function printPairings(title: string, pairings: Pairing[], shown: number): Promise<void> {
  if (pairings.length === 0) return;
  const rows = pairings.slice(0, shown).map((pairing): TableCell[] => {
    const { code, label, column, a, b } = pairing;
    const subject = column === null ? (code === "metadata" ? `key ${label}` : label) : `${label}: ${column}`;
    if (differs(pairing)) return [subject, a ?? "-", b ?? "-"];
    return [subject, a ?? "", "the same"].map((text) => ({ text, style: "dim" }));
  });
  await print("");
  await printTable(
    [title, "A", "B"].map((title) => ({ title, narrow: "wrap" })),
    rows,
  );
  if (pairings.length > shown) await print(`and ${pairings.length - shown} more (--all)`);
}

export async function printComparison(comparison: Comparison, names: [string, string], all = false): Promise<void> {
  const { size, file, schema, storage, sizes } = comparison;
  const shown = all ? Infinity : MAX_ROWS;
  const share = formatPercent(Math.abs(size.delta), size.a);
  const change = size.delta === 0 ? "" : `  ${formatDelta(size.delta)} (${share} ${size.delta > 0 ? "more" : "less"})`;
  await print(
    `${paint("bold", `A  ${safe(names[0])}`)}  ${formatBytes(size.a)}`,
    `${paint("bold", `B  ${safe(names[1])}`)}  ${formatBytes(size.b)}${change}`,
  );
  if (hasDifferences(comparison)) {
    await printPairings("file", file, shown);
    await printPairings("schema", all ? schema : groupByChange(schema), shown);
    await printPairings("columns", all ? storage : groupByChange(storage), shown);
    await printSizes(sizes, shown);
  } else {
    await print("", "No difference in layout.");
  }
  await print("", paint("dim", LAYOUT_ONLY));
}

export function printSchemaChanges(schema: Pairing[], all = false): Promise<void> {
  if (schema.length === 0)
    return print(
      "The schemas are the same: the columns' names, order, types and nullability.",
      "What only an Arrow schema says, such as a duration's unit or a time zone, was not compared.",
    );
  return printPairings("schema", schema, all ? Infinity : MAX_ROWS);
}
