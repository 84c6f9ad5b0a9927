// What the colour of a file says.
import type { ColourCategory, DistinctSchema, FileLine } from "../../lib/index.ts";
import type { Unreadable } from "../state/open-table.ts";
import type { Params } from "../state/url-schema.ts";
import type { TableCheck } from "./use-table-check.ts";

export interface Shade {
  label: string;
  category: ColourCategory;
  /** Drawn pale, and beneath the others, so that the few files that matter show among many. */
  quiet?: boolean;
}

export interface Colouring {
  /** The shade of each file. */
  shades: Shade[];
  /** The shades in use, in the legend's order, with their counts of files. */
  legend: [Shade, number][];
}

interface Scheme {
  all: Shade[];
  of(file: FileLine): Shade;
}

const UNREADABLE: Shade = { label: "unreadable", category: "frame" };
const SCHEMA_CATEGORIES: ColourCategory[] = ["index", "header", "dictionary", "bloom", "encrypted"];

export const hasConflict = ({ differences }: DistinctSchema) => differences.some(({ kind }) => kind === "conflict");

/** Schemas are called by their rank, commonest first. */
export function schemaShades(schemas: DistinctSchema[]): Map<number, Shade> {
  const free = [...SCHEMA_CATEGORIES];
  const conflicting: Shade = { label: "a conflicting schema", category: "damaged" };
  const others: Shade = { label: "other schemas", category: "levels" };
  function shadeOf(schema: DistinctSchema, rank: number): Shade {
    if (hasConflict(schema)) return conflicting;
    const category = rank === 0 ? "data" : free.shift();
    return category ? { label: `schema ${rank + 1}`, category, quiet: rank === 0 } : others;
  }
  return new Map(schemas.map((schema, rank) => [schema.id, shadeOf(schema, rank)]));
}

function bySchema(schemas: DistinctSchema[], unreadable: Unreadable): Scheme {
  const shades = schemaShades(schemas);
  const unread: Shade = { label: "footer not read", category: "footer", quiet: true };
  return {
    all: [...new Set(shades.values()), unread, UNREADABLE],
    of: ({ schema, source }) => shades.get(schema ?? -1) ?? (unreadable.has(source) ? UNREADABLE : unread),
  };
}

function byHealth(check: TableCheck | undefined, unreadable: Unreadable): Scheme {
  const rest: Shade = check
    ? { label: "nothing wrong", category: "header", quiet: true }
    : { label: "not checked", category: "footer", quiet: true };
  const shades = {
    error: { label: "errors", category: "damaged" },
    warning: { label: "warnings", category: "index" },
    unchecked: UNREADABLE,
  } as const;
  return {
    all: [rest, ...Object.values(shades)],
    of({ source }) {
      const health = check?.health.get(source);
      return health ? shades[health] : unreadable.has(source) ? UNREADABLE : rest;
    },
  };
}

function byCondition(unreadable: Unreadable): Scheme {
  const kept: Shade = { label: "kept", category: "data" };
  const shades = {
    partition: { label: "ruled out by its partition", category: "footer", quiet: true },
    log: { label: "ruled out by the log", category: "header", quiet: true },
    footer: { label: "ruled out by its footer", category: "index", quiet: true },
  } as const;
  return {
    all: [kept, ...Object.values(shades), UNREADABLE],
    of: ({ ruled_out_by: by, source }) => (by ? shades[by] : unreadable.has(source) ? UNREADABLE : kept),
  };
}

export interface Known {
  schemas?: DistinctSchema[];
  check?: TableCheck;
  unreadable: Unreadable;
}

export function colouringOf(by: NonNullable<Params["colour"]>, files: FileLine[], known: Known): Colouring {
  const { schemas = [], check, unreadable } = known;
  const { all, of } = {
    schema: () => bySchema(schemas, unreadable),
    health: () => byHealth(check, unreadable),
    condition: () => byCondition(unreadable),
  }[by]();
  const shades = files.map(of);
  const counts = new Map(all.map((shade) => [shade, 0]));
  for (const shade of shades) counts.set(shade, (counts.get(shade) ?? 0) + 1);
  return { shades, legend: [...counts].filter(([, count]) => count > 0) };
}
