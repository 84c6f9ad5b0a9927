import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runModule } from "./python.ts";

/** What pyarrow and fastparquet measure of a file. */
export interface Figures {
  file_bytes: number;
  footer_bytes: number;
  page_header_bytes: number;
  column_page_bytes: Record<string, number>;
}

/** Writes files that are too large to commit, with fixtures/generate/advice.py. */
export async function generate(what: "cases" | "twins" | "writers", folder: string): Promise<void> {
  runModule("fixtures.generate.advice", what, folder);
}

export function readJson<Content>(folder: string, name: string): Content {
  return JSON.parse(readFileSync(join(folder, name), "utf8"));
}
