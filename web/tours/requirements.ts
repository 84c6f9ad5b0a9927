import type { Overview } from "../../lib/index.ts";
import { hasVeryManyChunks } from "../state/store.ts";
import type { TourId } from "../state/url-schema.ts";

export const lacksKey = ({ encryption }: Overview) => encryption?.key_ids.some(({ held }) => !held) ?? false;

/** Why a tour cannot run on a file, as far as its overview tells. */
export function whyUnsuited(id: TourId, overview: Overview): string | undefined {
  const { readable, fault, num_rows, columns } = overview;
  if (lacksKey(overview) && (id !== "footer" || !readable)) return "This tour needs the file's keys. Press Keys.";
  if (fault) return "This tour needs a file whose footer is sound.";
  if (id !== "footer" && num_rows === 0) return "This tour needs a file with some rows.";
  if (id === "columns" && columns < 2) return "This tour needs a file with two columns.";
  if (id === "read" && hasVeryManyChunks(overview)) return "This tour needs a file with fewer chunks.";
}
