// What the four programs share. Text from the file enters them only through `literal`, and never a comment.
import type { Compression, PlannedColumn, RewritePlan } from "../protocol.ts";

/** One writer's part of a program. */
export interface Program {
  imports: string[];
  /** It reads the path `source` and writes the path `draft`, which is alone in `folder`. */
  body: string;
  /** What this writer cannot do or keep. */
  limits: string[];
}

export function literal(value: string | number | boolean): string {
  if (typeof value === "boolean") return value ? "True" : "False";
  const escaped = (character: string) => `\\U${character.codePointAt(0)?.toString(16).padStart(8, "0")}`;
  return JSON.stringify(value).replace(/[^ -~]/gu, escaped);
}

export const list = (items: string[]) => `[${items.join(", ")}]`;
/** Leaves out the lines that do not apply. */
export const lines = (...all: (string | false | undefined)[]) => all.filter((line) => typeof line === "string");

const LEVELS: Partial<Record<Compression, number>> = { "zstd-1": 1, "zstd-3": 3, gzip: 6, brotli: 5 };
export const levelOf = (codec: Compression) => LEVELS[codec];
export const codecName = (codec: Compression, none = "none") => (codec === "none" ? none : codec.replace(/-\d$/, ""));

export const isInt96 = (column: PlannedColumn) => column.physical_type === "INT96";
export const sortPath = (plan: RewritePlan) => (plan.sort_by === null ? undefined : plan.columns[plan.sort_by]?.path);

/** Of the writers that have one setting for the whole file, and types of their own. */
export function sharedLimits(plan: RewritePlan, writer: string): string[] {
  return lines(
    `${writer} has one codec for all columns, always writes statistics, and stores each type in its own way, with every column optional.`,
    plan.declared_order.length > 0 && `${writer} does not declare a sort order.`,
    writer !== "Polars" && plan.columns.some(isInt96) && "INT96 timestamps lose any digits below a microsecond.",
  );
}
