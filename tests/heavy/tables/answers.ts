// What the writers print, as answers.py describes it.
import { join } from "node:path";
import { parse } from "lossless-json";
import { scratch } from "../../support/command.ts";
import { runEngineModule } from "./engines.ts";

export interface LiveFile {
  path: string;
  partition: Record<string, unknown>;
  rows: number;
  deleted_rows: number;
}

export interface Query {
  where: string;
  matches: number;
  holding: string[];
  kept: string[] | null;
}

export interface Version {
  version: string | null;
  files: LiveFile[];
  rows: Record<string, unknown>[];
  queries: Query[];
}

export interface WrittenTable {
  engine: "spark" | "delta" | "iceberg";
  name: string;
  root: string;
  versions: Version[];
}

/** Keeps every digit of a 64-bit integer. */
export function parseExactly<Value>(text: string): Value {
  return parse(text, null, (digits) => (/^-?\d{16,19}$/.test(digits) ? BigInt(digits) : Number(digits))) as Value;
}

export async function writeTables(engine: WrittenTable["engine"]): Promise<WrittenTable[]> {
  const folder = join(scratch, engine);
  const tables = parseExactly<Pick<WrittenTable, "name" | "versions">[]>(
    await runEngineModule(`write_${engine}`, folder),
  );
  return tables.map((table) => ({ ...table, engine, root: join(folder, table.name) }));
}
