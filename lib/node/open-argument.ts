import { existsSync, type Stats, statSync } from "node:fs";
import { homedir } from "node:os";
import { fileURLToPath } from "node:url";
import { failure, messageOf, sourceFailure } from "../error.ts";
import { hasScheme, redact, schemeOf, serviceOf, tidyAddress, withScheme } from "../http/address.ts";
import type { AddressOptions, Source } from "../source.ts";
import { isGlob, isIcebergMetadata } from "../table/names.ts";
import { FileSource, streamFailure } from "./file-source.ts";

function pathOfFileUrl(url: string): string {
  try {
    return fileURLToPath(url);
  } catch (error) {
    throw failure("misuse", "bad-address", `${url} does not name a file: ${messageOf(error)}`);
  }
}

/** What a SOURCE argument names. A path that exists is taken exactly as typed. */
export function resolveArgument(argument: string): { path: string } | { url: string } {
  if (existsSync(argument)) return { path: argument };
  const address = tidyAddress(argument);
  if (address === "") throw failure("misuse", "bad-address", "SOURCE is empty: give a path or a URL.");
  if (address === "-") throw streamFailure("Standard input");
  if (/^file:/i.test(address)) return { path: pathOfFileUrl(address) };
  const url = withScheme(address);
  if (url !== address && !existsSync(address)) {
    throw sourceFailure(
      "missing",
      `${redact(address)}: no such file. If it is a URL, begin it with ${schemeOf(url)}://.`,
    );
  }
  return hasScheme(address) ? { url: address } : { path: address.replace(/^~(?=[/\\])/, homedir) };
}

export async function openArgument(argument: string | Uint8Array, options: AddressOptions = {}): Promise<Source> {
  const found = typeof argument === "string" ? resolveArgument(argument) : { path: argument };
  if ("path" in found) return FileSource.open(found.path, options);
  return (await import("./remote.ts")).openRemote(found.url, options);
}

export function kindOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** The part of an address that names its bucket or its repository. */
export function topOf(url: string): string {
  const repository = /^hf:\/\/((datasets|spaces|models|buckets)\/)?[^/]+\/[^/@]+(@(refs\/[^/]+\/)?[^/]+)?/i;
  const container = serviceOf(url) === "azure" ? /^[^/]+\/\/[^/@.]+\.[^/@]+\/[^/]+/.exec(url) : null;
  return (repository.exec(url) ?? container ?? /^[^/]+\/\/[^/]*/.exec(url))?.[0] ?? "";
}

/** In a bucket, one key may be an object's or a prefix, and an object's may have the characters of a glob. */
export function classify(argument: string): "table" | "file" | "either" {
  const found = resolveArgument(argument);
  if ("path" in found) {
    const kind = kindOf(found.path);
    const isTable = kind ? kind.isDirectory() || isIcebergMetadata(found.path) : isGlob(found.path);
    return isTable ? "table" : "file";
  }
  if (/^https?:/i.test(found.url)) return "file";
  return found.url.endsWith("/") || found.url === topOf(found.url) || isIcebergMetadata(found.url) ? "table" : "either";
}
