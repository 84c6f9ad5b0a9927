import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { fileURLToPath } from "node:url";
import { failure, messageOf, sourceFailure } from "../error.ts";
import { hasScheme, redact, schemeOf, tidyAddress, withScheme } from "../http/address.ts";
import type { AddressOptions, Source } from "../source.ts";
import { FileSource, streamFailure } from "./file-source.ts";

function pathOfFileUrl(url: string): string {
  try {
    return fileURLToPath(url);
  } catch (error) {
    throw failure("misuse", "bad-address", `${url} does not name a file: ${messageOf(error)}`);
  }
}

/** Opens a SOURCE argument. A path that exists is taken exactly as typed. */
export async function openArgument(argument: string | Uint8Array, options: AddressOptions = {}): Promise<Source> {
  if (typeof argument !== "string" || existsSync(argument)) return FileSource.open(argument, options);
  const address = tidyAddress(argument);
  if (address === "") throw failure("misuse", "bad-address", "SOURCE is empty: give a path or a URL.");
  if (address === "-") throw streamFailure("Standard input");
  if (/^file:/i.test(address)) return FileSource.open(pathOfFileUrl(address), options);
  const url = withScheme(address);
  if (url !== address && !existsSync(address)) {
    throw sourceFailure(
      "missing",
      `${redact(address)}: no such file. If it is a URL, begin it with ${schemeOf(url)}://.`,
    );
  }
  if (!hasScheme(address)) return FileSource.open(address.replace(/^~(?=[/\\])/, homedir), options);
  return (await import("./remote.ts")).openRemote(address, options);
}
