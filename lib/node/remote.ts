import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf, sourceFailure, UnderlayError } from "../error.ts";
import { download, HttpSource } from "../http/http-source.ts";
import type { AddressOptions, Source } from "../source.ts";
import { endpointOf } from "./endpoints.ts";
import { FileSource } from "./file-source.ts";

export { remoteStore } from "./remote-store.ts";

/** The file is unlinked at once, so that nothing is left behind however the command ends. */
function openScratchFile(): number {
  const folder = mkdtempSync(join(tmpdir(), "underlay-"));
  const descriptor = openSync(join(folder, "download"), "w+");
  rmSync(folder, { recursive: true, force: true });
  return descriptor;
}

async function saveToScratchFile(chunks: AsyncIterable<Uint8Array>, onSaved: (bytes: number) => void): Promise<number> {
  let descriptor: number | undefined;
  let done = 0;
  try {
    descriptor = openScratchFile();
    for await (const chunk of chunks) {
      writeFileSync(descriptor, chunk);
      done += chunk.length;
      onSaved(done);
    }
    return descriptor;
  } catch (error) {
    if (descriptor !== undefined) closeSync(descriptor);
    throw error instanceof UnderlayError
      ? error
      : sourceFailure("no-room", `The download cannot be saved: ${messageOf(error)}`);
  }
}

export async function openRemote(address: string, options: AddressOptions): Promise<Source> {
  const endpoint = await endpointOf(address);
  if (!options.download) return HttpSource.open(endpoint, options);
  const descriptor = await download(endpoint, { signal: options.signal }, (chunks, size) =>
    saveToScratchFile(chunks, (bytes) => options.onDownload?.(bytes, size)),
  );
  return FileSource.adopt(descriptor, endpoint.name, options);
}
