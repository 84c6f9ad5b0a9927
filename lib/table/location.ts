import picomatch from "picomatch/posix";
import { failure, faultOf } from "../error.ts";
import { isGlob, isIcebergMetadata } from "./names.ts";
import type { Place } from "./snapshot.ts";
import type { Location, Store } from "./store.ts";

/** Whether a table's root may lie above a folder of this name. */
const isInsideTable = (name: string) => name.includes("=") || name === "data" || name === "metadata";

/**
 * Divides the parts of an address below its bucket or its volume. The first `root` of them are the store's root.
 * `literal` of them are known to be names, whatever characters they have.
 */
export function divide(parts: string[], literal = 0): Omit<Location, "store"> & { root: number } {
  const wild = parts.findIndex((part, at) => at >= literal && isGlob(part));
  const isFile = wild < 0 && isIcebergMetadata(parts.at(-1) ?? "");
  const named = wild >= 0 ? wild : parts.length - Number(isFile);
  let root = named;
  while (root > 0 && isInsideTable(parts[root - 1] ?? "")) root--;
  const folder = parts.slice(root, named).reduce((path, part) => `${path}${part}/`, "");
  const rest = parts.slice(named).join("/");
  return { root, folder, glob: wild >= 0 ? rest : undefined, file: isFile ? folder + rest : undefined };
}

/** Whether a path from the store's root is among those that were named. A glob that matches a folder takes all of it. */
export function matcherOf({ folder, glob }: Location): (path: string) => boolean {
  // Brackets and the like are common in partition values, and no shell reads them as a pattern.
  const pattern = glob?.replace(/[()|]|^!/g, "\\$&");
  const matches = pattern === undefined ? () => true : picomatch([pattern, `${pattern}/**`], { dot: true });
  return (path) => path.startsWith(folder) && matches(path.slice(folder.length));
}

/** One spelling for the addresses that writers give to one place. */
function canonical(address: string): string {
  return address
    .replace(/^file:(\/\/[^/]*)?/i, "")
    .replace(/^(\.\/)+/, "")
    .replace(/^s3[an]:/i, "s3:")
    .replace(/^(abfs|wasb)s?:(\/\/[^/.]+)[^/]*/i, "az:$2")
    .replace(/(?<!:)\/{2,}/g, "/");
}

export const isAbsolute = (address: string) => /^([a-z][a-z0-9+.-]*:)?\//i.test(address);

/** The rest of an address that lies below `folder`, or null. */
export function below(folder: string, address: string): string | null {
  const prefix = canonical(`${folder}/`);
  return canonical(address).startsWith(prefix) ? canonical(address).slice(prefix.length) : null;
}

/** Finds the files that a log names. Those under the table's root, or where the log says that was, are read from here. */
export class Places {
  readonly #location: Location;
  readonly #root: string;
  readonly #roots: string[];
  readonly #stores = new Map<string, Promise<Store>>();

  /** `root` is the table's, from the store's. A former root may be relative, as a local Hadoop catalog's can be. */
  constructor(location: Location, root: string, formerRoots: (string | undefined)[] = []) {
    this.#location = location;
    this.#root = root;
    this.#roots = [...formerRoots, location.address && location.address + root].flatMap((each) => each || []);
  }

  /** From the store's root; or the address itself, if it is elsewhere. */
  pathOf(address: string): string {
    const inside = this.#roots.map((root) => below(root, address)).find((rest) => rest !== null);
    return inside === undefined && isAbsolute(address) ? address : this.#root + (inside ?? address);
  }

  /** Takes what `pathOf` gives. */
  async storeOf(path: string): Promise<[Store, string]> {
    const { store, storeAt } = this.#location;
    const isOutside = isAbsolute(path);
    if (!isOutside && !/(^|[/\\])\.\.([/\\]|$)/.test(path)) return [store, path];
    if (!isOutside || !storeAt)
      throw failure("source", "outside-table", `${path} lies outside the table's folder, and is not read.`);
    const [, top = "", rest = ""] =
      /^((?:[^/]+:\/\/[^/]+)?\/)(.*)$/s.exec(path.replace(/^file:(\/\/[^/]*)?/i, "")) ?? [];
    const found = this.#stores.get(top) ?? storeAt(top || path);
    this.#stores.set(top, found);
    return [await found, rest];
  }

  async placeOf(path: string): Promise<Place> {
    try {
      const [store, inStore] = await this.storeOf(path);
      return { path, source: store.nameOf(inStore), input: store.inputOf(inStore) };
    } catch (error) {
      const source = isAbsolute(path) ? path : this.#location.store.nameOf(path);
      return { path, source, input: new Blob(), fault: faultOf(error) };
    }
  }
}
