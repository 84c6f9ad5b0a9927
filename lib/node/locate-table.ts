// From an address to the store that holds it.
import { existsSync, realpathSync } from "node:fs";
import { dirname, join, parse, relative, resolve, sep } from "node:path";
import { failure } from "../error.ts";
import { redact } from "../http/address.ts";
import { locationOfList, type TableInput } from "../table/input.ts";
import type { GivenFile } from "../table/listed-store.ts";
import { divide } from "../table/location.ts";
import type { Location, Store } from "../table/store.ts";
import { FileSource } from "./file-source.ts";
import { folderStore } from "./folder-store.ts";
import { classify, kindOf, resolveArgument, topOf } from "./open-argument.ts";

const remoteStore = async (root: string) => (await import("./remote.ts")).remoteStore(root);
const asFolder = (parts: string[]) => parts.map((part) => `${part}/`).join("");

/** A log may name files anywhere, but one that came from a bucket is not trusted with this machine's files. */
function storeAt(isRemote: boolean): (top: string) => Promise<Store> {
  return async (top) => {
    if (top === "/" && !isRemote) return folderStore(top);
    if (/^(s3[an]?|gc?s|az|abfss?|wasbs?):\/\//i.test(top)) return remoteStore(top);
    throw failure(
      "source",
      "outside-table",
      `The table names a file under ${redact(top)}, which is not read from here.`,
    );
  };
}

/** A link to a partition is followed, since only the log above the partition says which of its files are live. */
function throughLinks(whole: string): { existing: string; rest: string } {
  let existing = whole;
  while (existing !== dirname(existing) && !existsSync(existing)) existing = dirname(existing);
  const real = realpathSync(existing);
  const partitions = (path: string) => path.split(sep).filter((part) => part.includes("=")).length;
  return { existing: partitions(real) > partitions(existing) ? real : existing, rest: relative(existing, whole) };
}

function locateLocal(typed: string): Location {
  const found = throughLinks(resolve(typed));
  const whole = join(found.existing, found.rest);
  const { root: volume } = parse(whole);
  const partsOf = (path: string) => path.slice(volume.length).split(sep).filter(Boolean);
  const [parts, literal] = [partsOf(whole), partsOf(found.existing).length];
  const { root, ...rest } = divide(parts, literal);
  const address = volume + asFolder(parts.slice(0, root));
  const named = address + rest.folder;
  // As path.join would give it, so that "./table" lists "table/a.parquet".
  const shown = join(typed, relative(whole, named), sep).replace(/^\.[/\\]$/, "");
  const nameOf = (path: string) => {
    const name = path.startsWith(rest.folder)
      ? shown + path.slice(rest.folder.length)
      : join(shown, relative(named, address + path));
    return name.replace(/(.)[/\\]$/, "$1") || ".";
  };
  return { ...rest, store: folderStore(address, nameOf), address, storeAt: storeAt(false) };
}

async function locateRemote(typed: string): Promise<Location> {
  const top = topOf(typed);
  const parts = typed
    .slice(top.length)
    .replace(/^\/|\/$/g, "")
    .split("/");
  const { root, ...rest } = divide(parts.join("") === "" ? [] : parts);
  const address = `${top}/${asFolder(parts.slice(0, root))}`;
  return { ...rest, store: await remoteStore(address), address, storeAt: storeAt(true) };
}

/** One of a list of addresses. A remote one's size is learnt when it is opened. */
function describeFile(typed: string): GivenFile {
  const found = resolveArgument(typed);
  if ("url" in found) return { path: redact(found.url), size: 0, input: found.url, remote: true };
  return { path: found.path, size: kindOf(found.path)?.size ?? 0, input: found.path, remote: false };
}

export function locateTable(input: TableInput): Promise<Location> | Location {
  if (typeof input !== "string" && !(input instanceof URL)) return locationOfList(input, describeFile);
  const found = resolveArgument(String(input));
  if ("url" in found) return locateRemote(found.url);
  if (classify(found.path) === "table") return locateLocal(found.path);
  FileSource.open(found.path).close();
  return locationOfList([found.path], describeFile);
}
