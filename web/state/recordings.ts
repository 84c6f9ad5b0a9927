import type { Document } from "./document.ts";
import { refuse } from "./files.ts";
import { showTab } from "./fragment.ts";
import { useApp } from "./store.ts";

/** A third takes the place of the second, so that the first stays to be compared with. */
export function addRecording(doc: Document, file: File): void {
  doc.update({ recordings: [...doc.state.recordings.slice(0, 1), file] });
  showTab("recording");
}

/** By its content, so that any other JSON still opens as the file that it is. */
export async function isRecording(file: File): Promise<boolean> {
  const beginning = await file
    .slice(0, 400)
    .text()
    .catch(() => "");
  return /^\s*\{.*("underlay-recording"|"log"\s*:)/s.test(beginning);
}

export function dropRecording(file: File): void {
  const { shown } = useApp.getState();
  if (shown) addRecording(shown, file);
  else refuse("recording-first", `${file.name} is a recording. Open a Parquet file that it read, and drop it there.`);
}
