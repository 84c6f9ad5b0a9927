import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf, sourceFailure, UnderlayError } from "../error.ts";
import { badAddress, HUGGING_FACE, redact, resolveAddress, schemeOf } from "../http/address.ts";
import { type Endpoint, webEndpoint } from "../http/endpoint.ts";
import { download, HttpSource } from "../http/http-source.ts";
import type { AddressOptions, Source } from "../source.ts";
import { FileSource } from "./file-source.ts";

/** A vendor's library is loaded only for its own addresses. */
async function endpointOf(address: string): Promise<Endpoint> {
  const scheme = schemeOf(address);
  if (/^s3[an]?$/.test(scheme)) return (await import("./s3.ts")).s3Endpoint(address);
  if (/^gc?s$/.test(scheme)) return (await import("./gcs.ts")).gcsEndpoint(address);
  if (/^(az|azure|abfss?|wasbs?)$/.test(scheme)) return (await import("./azure.ts")).azureEndpoint(address);
  if (!/^(https?|hf)$/.test(scheme))
    throw badAddress(address, "is not a path or an http(s)://, s3://, gs://, az:// or hf:// URL");
  const url = resolveAddress(address);
  if (url.origin === HUGGING_FACE) return (await import("./hugging-face.ts")).huggingFaceEndpoint(url, address);
  return webEndpoint(url, address);
}

/** Turns a vendor library's errors into ours. It may throw when it finds credentials, and whenever it renews them. */
async function withCredentialErrors<Result>(address: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof UnderlayError) throw error;
    throw sourceFailure(
      "credentials",
      `The credentials or settings for ${redact(address)} cannot be used: ${messageOf(error)}`,
    );
  }
}

/** Node's fetch ignores HTTPS_PROXY and its like, which every other cloud tool obeys. */
async function useProxySettings(): Promise<void> {
  if (!Object.entries(process.env).some(([name, value]) => value && /^https?_proxy$/i.test(name))) return;
  const { EnvHttpProxyAgent, setGlobalDispatcher } = await import("undici");
  setGlobalDispatcher(new EnvHttpProxyAgent());
}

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
  await withCredentialErrors(address, useProxySettings);
  const found = await withCredentialErrors(address, () => endpointOf(address));
  const endpoint: Endpoint = {
    ...found,
    locate: (method) => withCredentialErrors(address, () => found.locate(method)),
  };
  if (!options.download) return HttpSource.open(endpoint, options);
  const descriptor = await download(endpoint, { signal: options.signal }, (chunks, size) =>
    saveToScratchFile(chunks, (bytes) => options.onDownload?.(bytes, size)),
  );
  return FileSource.adopt(descriptor, endpoint.name, options);
}
