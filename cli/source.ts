import type { Source, SourceOptions } from "../lib/index.ts";
import { openArgument } from "../lib/node/index.ts";
import { clearProgress, showProgress } from "./terminal/progress.ts";

/** Opens a SOURCE argument, with a progress bar while `--download` fetches it. */
export function openWithProgress(
  argument: string | Buffer,
  options: SourceOptions & { download?: boolean },
): Promise<Source> {
  const onDownload = (done: number, size: number | null) =>
    showProgress({ what: "downloading", done, total: size ?? 0 });
  return openArgument(argument, { ...options, onDownload }).finally(clearProgress);
}
