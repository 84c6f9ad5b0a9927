import { messageOf, type ParquetFile } from "../../lib/index.ts";
import { refuse } from "../state/files.ts";

/** The text on show is cut when long, so this asks for all of it. */
export const wholeCellText = async (file: ParquetFile, row: number, field: number) =>
  (await file.call("cell_text", { row, field })).text;

export async function copyCell(file: ParquetFile, row: number, field: number): Promise<void> {
  try {
    await navigator.clipboard.writeText(await wholeCellText(file, row, field));
  } catch (error) {
    refuse("not-copied", `Not copied: ${messageOf(error)}.`);
  }
}
