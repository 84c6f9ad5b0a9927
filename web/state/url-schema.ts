import type { Span } from "../../lib/index.ts";

/** How a key's value is written in the address. `parse` gives undefined for text that is not valid. */
interface Type<Value> {
  parse(text: string): Value | undefined;
  format?(value: Value): string;
}

const text: Type<string> = { parse: (text) => text };
const matching = (pattern: RegExp): Type<string> => ({ parse: (text) => (pattern.test(text) ? text : undefined) });
const oneOf = <const Name extends string>(...names: Name[]): Type<Name> => ({
  parse: (text) => names.find((name) => name === text),
});
const flag: Type<boolean> = { parse: (text) => (/^(true|false)$/.test(text) ? text === "true" : undefined) };
const figure: Type<number> = {
  parse: (text) => (/\d/.test(text) && +text >= 0 && +text < Infinity ? +text : undefined),
};
const index: Type<number> = {
  parse: (text) => (/^(\d+|0x[\da-f]+)$/i.test(text) && Number.isSafeInteger(+text) ? +text : undefined),
};
const range: Type<Span> = {
  parse(text) {
    const [start, end = 0] = text.split("-").map(index.parse);
    return start === undefined ? undefined : { start, end: Math.max(end, start + 1) };
  },
  format: ({ start, end }) => (end - start > 1 ? `${start}-${end}` : `${start}`),
};
/** A size or a count as it was typed, such as "64 KiB". The core reads it. */
const amount = matching(/\d/);

/** The views of a table's overview, in the order of their tabs. */
export const OVERVIEW_VIEWS = ["files", "schemas", "ranges", "findings", "advice", "timeline"] as const;

/**
 * Every key of the URL's fragment. A key without a `default` is undefined until it is set, and `formerly` is the name
 * that released links have for it. Never put a secret here: the address is kept in history and shared in links.
 */
const SCHEMA = {
  src: { owner: "file", type: text },
  sample: { owner: "file", type: text },
  table: { owner: "file", type: oneOf("relay") },
  folder: { owner: "file", type: text },
  subset: { owner: "file", type: index },
  file: { owner: "file", type: text },
  view: { owner: "overview", type: oneOf(...OVERVIEW_VIEWS), default: "files" },
  colour: { owner: "overview", type: oneOf("schema", "health", "condition") },
  range: { owner: "overview", type: text },
  tab: {
    owner: "shell",
    type: oneOf("summary", "timeline", "columns", "rows", "pruning", "sizes", "findings", "diff", "recording"),
  },
  tour: { owner: "tour", type: oneOf("footer", "pages", "columns", "bounds", "read") },
  step: { owner: "tour", type: index, default: 1 },
  node: { owner: "selection", type: text },
  byte: { owner: "selection", type: range },
  space: { owner: "selection", type: text, default: "file" },
  row: { owner: "selection", type: index },
  field: { owner: "selection", type: index },
  column: { owner: "selection", type: index },
  where: { owner: "query", type: text, default: "" },
  columns: { owner: "query", type: text, default: "" },
  footer_only: { owner: "query", type: flag, default: false },
  strategy: { owner: "timeline", type: text },
  network: { owner: "timeline", type: text },
  pane: { owner: "timeline", type: oneOf("lanes", "table", "compare", "gaps"), default: "lanes" },
  against: { owner: "timeline", type: text, default: "" },
  size: { owner: "strategy options", type: oneOf("head", "known", "suffix") },
  tail: { owner: "strategy options", type: amount },
  gap: { owner: "strategy options", type: matching(/\d|none/i) },
  connections: { owner: "strategy options", type: amount },
  prune: { owner: "strategy options", type: matching(/^(,?(all|none|stats|statistics|bloom|page.?index))+$/i) },
  bloom_blocks: { owner: "strategy options", type: flag },
  condition_first: { owner: "strategy options", type: flag },
  latency_us: { owner: "network options", type: figure },
  bandwidth: { owner: "network options", type: figure },
  request_price: { owner: "network options", type: figure },
  byte_price: { owner: "network options", type: figure },
  about: { owner: "columns", type: oneOf("schema", "metadata"), default: "schema" },
  chunks: { owner: "columns", type: index },
  group: { owner: "columns", type: index },
  binary: { owner: "rows", type: oneOf("text") },
  evidence: { owner: "pruning", type: oneOf("bounds", "bloom"), default: "bounds", formerly: "by" },
  breakdown: { owner: "sizes", type: oneOf("column", "part"), default: "column", formerly: "by" },
  zoom: { owner: "sizes", type: text, default: "" },
  writer: { owner: "sizes", type: oneOf("pyarrow", "duckdb", "polars", "spark") },
  engine: { owner: "sizes", type: text, default: "" },
  what_if: { owner: "sizes", type: flag, default: false },
  codec: { owner: "sizes", type: text, default: "zstd-1" },
  encoding: { owner: "sizes", type: text, default: "" },
  group_rows: { owner: "sizes", type: index },
  sorted: { owner: "sizes", type: flag, default: false },
  aspect: { owner: "diff", type: oneOf("layout", "timelines"), default: "layout" },
  reader: { owner: "diff", type: text, default: "best" },
  recorded_by: { owner: "recording", type: matching(/^[a-z]+$/), default: "" },
  live: { owner: "recording", type: flag, default: false },
} as const;

type Schema = typeof SCHEMA;
export type Key = keyof Schema;
export type Owner = Schema[Key]["owner"];
type ValueOf<Row> = Row extends { type: Type<infer Value> }
  ? Value | (Row extends { default: Value } ? never : undefined)
  : never;

export type Params = { readonly [K in Key]: ValueOf<Schema[K]> };
export type OwnedBy<O extends Owner> = Pick<Params, { [K in Key]: Schema[K]["owner"] extends O ? K : never }[Key]>;
/** Undefined puts a key back to its default. */
export type ParamChanges = { [K in Key]?: Params[K] | undefined };
export type TourId = NonNullable<Params["tour"]>;
export type TabId = NonNullable<Params["tab"]>;

type Row = { owner: Owner; type: Type<unknown>; default?: unknown; formerly?: string };
const rows = Object.entries(SCHEMA) as [Key, Row][];
const mapRows = (value: (key: Key, row: Row) => unknown) =>
  Object.fromEntries(rows.map(([key, row]) => [key, value(key, row) ?? row.default])) as Params;

export const withDefaults = (some: ParamChanges) => mapRows((key) => some[key]);

export const ownedBy = <O extends Owner>(owner: O, params = withDefaults({})) =>
  Object.fromEntries(rows.filter(([, row]) => row.owner === owner).map(([key]) => [key, params[key]])) as OwnedBy<O>;

export function parseParams(texts: Record<string, string | undefined>): Params {
  const params = mapRows((key, { type, formerly = key }) => {
    const given = texts[key] ?? texts[formerly];
    return given === undefined ? undefined : type.parse(given);
  });
  // Released links have the matching rows as a pane of the Timeline.
  return texts.pane === "matches" && (params.tab ?? "timeline") === "timeline" ? { ...params, tab: "rows" } : params;
}

/** The keys that are not at their defaults, as the address has them. */
export function formatParams(params: Params): string {
  const changed = rows.filter(([key, row]) => params[key] !== row.default);
  const entries = changed.map(([key, { type }]) => [key, (type.format ?? String)(params[key])]);
  return String(new URLSearchParams(entries)).replace(/%2F|%3A|%2C/g, decodeURIComponent);
}
